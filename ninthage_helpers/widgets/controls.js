// What ipywidgets' controls lack: values that can be typed, names for a screen reader, and double clicks that count once.

const DOUBLE_CLICK = 450; // ms
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** The steps to the right and up that an arrow key stands for, or undefined for any other key. */
const nudgeOf = (event) => ARROWS[event.key]?.map((step) => step * (event.shiftKey ? 10 : 1));

/** Rewrites what was typed as ipywidgets can read it, just before it does. */
function tidy(readout) {
  const typed = readout.textContent.trim().toLowerCase();
  const numbers = typed.replace(/[−–—]/, "-").replace(",", ".").match(/-?\d*\.?\d+/g)?.map(Number);
  if (!numbers) readout.textContent = typed;
  else if (readout.closest(".ninthage-choice")) readout.textContent = numbers.length > 1 ? numbers.join("×") : `Ø${numbers[0]}`;
  else if (readout.closest(".ninthage-halves")) readout.textContent = Math.round(2 * numbers[0]) / 2;
  else if (readout.closest(".ninthage-circular")) readout.textContent = ((Math.round(numbers[0]) % 360) + 360) % 360;
  else readout.textContent = Math.round(numbers[0]);
}

/** noUiSlider takes any touch for itself. Here a swipe up or down scrolls the page, and only a tap or a sideways drag slides. */
function letSwipesScroll(box) {
  const trackOf = ({ target }) => target.closest(".noUi-target:not([disabled])");
  box.addEventListener("touchstart", (event) => trackOf(event) && event.stopPropagation(), { capture: true, passive: true });
  box.addEventListener("pointerdown", (down) => {
    const track = down.pointerType === "touch" && trackOf(down);
    if (!track) return;
    let isSliding = false;
    function slide({ clientX, clientY, type }) {
      const [across, along] = [clientY - down.clientY, clientX - down.clientX].map(Math.abs);
      isSliding ||= type === "pointerup" ? across < 10 : along > 10 && along > across;
      const [{ left, width }, { min, max }] = [track.getBoundingClientRect(), track.noUiSlider.options.range];
      if (isSliding) track.noUiSlider.set(min + ((clientX - left) / width) * (max - min));
    }
    Object.assign(track, { onpointermove: slide, onpointerup: slide });
    track.onlostpointercapture = () => Object.assign(track, { onpointermove: null, onpointerup: null });
  });
}

function mendControls(box, words) {
  letSwipesScroll(box);
  // JupyterLab takes a plain key for a command: x cuts the cell. So a click here keeps the focus here, and so do keys.
  const guard = (event) => box.toggleAttribute("data-lm-suppress-shortcuts", !(event?.ctrlKey || event?.metaKey));
  box.tabIndex = -1;
  box.addEventListener("keydown", guard, true);
  box.addEventListener("keyup", guard, true);
  guard();

  // What is typed after a click, or after Enter, replaces the value.
  let isFresh = false;
  const onReadout = (type, act) =>
    box.addEventListener(type, (event) => event.target.matches(".widget-readout[contenteditable=true]") && act(event), true);
  const begin = (readout) => ((isFresh = true), getSelection().selectAllChildren(readout));
  onReadout("focus", ({ target }) => begin(target));
  onReadout("blur", ({ target }) => tidy(target));
  onReadout("mousedown", (event) => {
    event.preventDefault();
    event.target.focus();
    begin(event.target);
  });
  onReadout("keydown", ({ key, target }) => {
    if (key === "Enter") tidy(target);
    else if (isFresh && key.length === 1) getSelection().selectAllChildren(target);
    if (key !== "Shift") isFresh = key === "Enter";
  });

  // ipywidgets lets a number be typed, but not an option such as a base.
  function choose(readout) {
    const row = readout.closest(".ninthage-choice");
    const slider = row?.querySelector(".noUi-target")?.noUiSlider;
    if (!slider) return;
    const [, titles] = Object.entries(words.choices).find(([name]) => row.matches(`.ninthage-control-${name}`));
    const index = titles.findIndex((title) => title.toLowerCase() === readout.textContent.toLowerCase());
    const typed = readout.textContent;
    slider.set(index < 0 ? slider.get() : index);
    if (index >= 0 || !typed) return;
    row.querySelector(".ninthage-snapped")?.remove();
    const notice = row.appendChild(Object.assign(document.createElement("div"), { className: "ninthage-snapped", role: "status" }));
    notice.textContent = words.lacking.replace("{typed}", () => typed).replace("{known}", titles.join(", "));
    slider.on("slide.ninthage", () => notice.remove());
    readout.addEventListener("input", () => notice.remove(), { once: true });
  }
  onReadout("blur", ({ target }) => choose(target));
  onReadout("keydown", (event) => event.key === "Enter" && (event.preventDefault(), choose(event.target)));

  // After a button that must not act twice, the second half of a double click is dropped, whatever now lies under it.
  let last = null;
  box.addEventListener(
    "click",
    (event) => {
      const isNear = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < 24;
      if (isNear && (event.detail > 1 || event.timeStamp - last.timeStamp < DOUBLE_CLICK)) event.stopPropagation();
      else last = event.detail && event.target.closest(".ninthage-once") ? event : null;
    },
    true,
  );

  // A new question comes out from behind the pinned picture, and takes the keyboard's focus.
  box.addEventListener("click", ({ target }) => {
    const [prompt, screen] = [".ninthage-control-prompt", ".ninthage-screen"].map((each) => box.querySelector(each));
    if (!prompt || !target.closest(".ninthage-control-next, .ninthage-control-again")) return;
    Object.assign(prompt, { tabIndex: -1, ariaLive: "polite" }).focus({ preventScroll: true });
    if (screen.getBoundingClientRect().top > box.getBoundingClientRect().top + 1) box.scrollIntoView();
  });

  // ipywidgets writes a fraction with a point in any language.
  function respell() {
    for (const readout of box.querySelectorAll(".ninthage-halves .widget-readout:not(:focus)")) {
      const spelt = readout.textContent.replace(".", words.decimal ?? ".");
      if (spelt !== readout.textContent) readout.textContent = spelt;
    }
  }
  function name() {
    for (const readout of box.querySelectorAll(".ninthage-choice .widget-readout")) readout.contentEditable = "true";
    for (const handle of box.querySelectorAll(".noUi-handle")) {
      handle.setAttribute("aria-label", handle.closest(".widget-slider").querySelector("label").textContent);
    }
    box.querySelectorAll(".widget-play button").forEach((button, n) => {
      button.title = words.play[n] ?? "";
      button.setAttribute("aria-label", button.title);
    });
  }
  const watcher = new MutationObserver((changes) => {
    if (changes.some(({ target }) => !target.closest(".ninthage-screen, .widget-readout"))) name();
    respell();
  });
  watcher.observe(box, { childList: true, subtree: true });
  name();
  respell();
}

function download({ name }, [data]) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([data])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}


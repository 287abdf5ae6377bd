// What ipywidgets' controls lack: numbers that can be typed, names for a screen reader, and double clicks that count once.

const DOUBLE_CLICK = 450; // ms

function selectAll(readout) {
  getSelection().selectAllChildren(readout);
}

/** Rewrites what was typed as ipywidgets can read it, just before it does. */
function tidyNumber(readout) {
  const typed = parseFloat(readout.textContent.replace(/[−–—]/, "-").replace(",", ".").replace(/\s/g, ""));
  if (Number.isNaN(typed)) return;
  const whole = Math.round(typed);
  readout.textContent = readout.closest(".ninthage-circular") ? ((whole % 360) + 360) % 360 : whole;
}

function mendControls(box, words) {
  const onReadout = (type, act) =>
    box.addEventListener(type, (event) => event.target.matches(".widget-readout[contenteditable=true]") && act(event), true);
  onReadout("focus", ({ target }) => selectAll(target));
  onReadout("blur", ({ target }) => tidyNumber(target));
  onReadout("mousedown", (event) => {
    if (document.activeElement === event.target) return; // a second click places the caret
    event.preventDefault();
    event.target.focus();
  });
  onReadout("keydown", ({ key, target }) => {
    if (key !== "Enter") return;
    tidyNumber(target);
    setTimeout(() => selectAll(target));
  });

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

  function name() {
    for (const readout of box.querySelectorAll(".ninthage-choice .widget-readout")) readout.contentEditable = "false";
    for (const handle of box.querySelectorAll(".noUi-handle")) {
      handle.setAttribute("aria-label", handle.closest(".widget-slider").querySelector("label").textContent);
      handle.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the arrow keys
    }
    box.querySelectorAll(".widget-play button").forEach((button, n) => {
      button.title = words.play[n] ?? "";
      button.setAttribute("aria-label", button.title);
    });
  }
  const watcher = new MutationObserver((changes) => {
    if (changes.some(({ target }) => !target.closest(".ninthage-screen, .widget-readout"))) name();
  });
  watcher.observe(box, { childList: true, subtree: true });
  name();
}

function download({ name }, [data]) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([data])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}


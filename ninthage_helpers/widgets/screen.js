// Shows the SVG that Python drew and the sentence under it, and reports the pointer. No geometry lives here.
// The old picture gives way to the new in one step, so there is never a blank frame.
const CLICK = { mouse: 4, pen: 6, touch: 10 }; // px that a pointer may stray in a click on the free table

function render({ model, el }) {
  const add = (parent, tag, name) => parent.appendChild(Object.assign(document.createElement(tag), { className: name }));
  el.classList.add("ninthage-screen");
  const stage = add(el, "div", "ninthage-stage");
  const picture = add(stage, "div", "ninthage-picture");
  const caption = add(el, "p", "ninthage-caption");
  picture.setAttribute("role", "img");
  caption.setAttribute("aria-live", "polite");

  // The caption's space only grows, so that the lesson below it does not jump about.
  let captionWidth = 0;
  let box = null; // the whole explorer, which is known only once this is on the page
  const watcher = new ResizeObserver(([{ borderBoxSize: [size] }]) => {
    if (!box && (box = el.closest(".ninthage"))) {
      mendControls(box, model.get("words"));
      if (box.matches(".ninthage-free")) mendEditor(box, model);
    }
    requestAnimationFrame(() => {
      caption.style.minHeight = size.inlineSize === captionWidth ? `${size.blockSize}px` : "";
      captionWidth = size.inlineSize;
      el.classList.toggle("ninthage-tall", el.offsetHeight > 0.75 * innerHeight); // pinned, it would hide the controls
    });
  });
  watcher.observe(caption);

  // Grips are invisible elements over the picture. They outlive each SVG, so a drag and the focus do too.
  // Their places, and the pointer's, are fractions of the picture from its top left.
  const grips = new Map();
  function addGrip({ name, kind, selects }) {
    const element = add(stage, "div", `ninthage-grip ninthage-grip-${name}`);
    Object.assign(element, { tabIndex: 0, role: "button" });
    Object.assign(element.dataset, { name, kind });
    const pointer = (event) => {
      const { left, top, width, height } = picture.getBoundingClientRect();
      return [(event.clientX - left) / width, (event.clientY - top) / height];
    };
    if (selects) element.onfocus = () => model.send({ grip: name, nudge: [0, 0] });
    element.onkeydown = (event) => {
      const arrow = kind === "move" && nudgeOf(event);
      if (arrow) model.send({ grip: name, nudge: arrow });
      else if (kind === "point" && name !== "table" && nudgeOf(event)) aim(element, nudgeOf(event));
      else if (kind !== "move" && event.key === "Enter") model.send({ grip: name, at: element.aim ?? element.at });
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    if (kind !== "move") {
      element.onclick = (event) => model.send({ grip: name, at: pointer(event) });
      return element;
    }
    element.onpointerdown = (down) => {
      if (down.button) return;
      element.setPointerCapture(down.pointerId);
      if (selects) {
        // The browser would give the focus to the halo, or to whatever it takes to be near a finger.
        if (down.pointerType === "touch" || down.target !== element) down.preventDefault();
        if (document.activeElement === element) element.onfocus();
        else element.focus({ preventScroll: true, focusVisible: false });
      }
      const offset = pointer(down).map((value, axis) => value - element.at[axis]);
      let at = null;
      // A drag goes as state, not as messages: while Python is busy, only the latest position is kept.
      const report = (dragging) => {
        model.set("pointer", { grip: name, at, dragging, began: down.timeStamp });
        model.save_changes();
      };
      element.onpointermove = (event) => {
        const strayed = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
        if (!at && box?.matches(".ninthage-free") && strayed < CLICK[event.pointerType]) return;
        at = pointer(event).map((value, axis) => value - offset[axis]);
        report(true);
      };
      element.onlostpointercapture = () => {
        element.onpointermove = null;
        if (at) report(false);
      };
    };
    // On the free table a small thing is also taken by the ground round it, but only where nothing else is drawn.
    element.halo = Object.assign(add(stage, "div", "ninthage-halo"), { onpointerdown: element.onpointerdown });
    return element;
  }

  /** Moves the cross at which Enter clicks, by a hundredth of the picture for each step. */
  function aim(element, [right, up]) {
    const [x, y] = element.aim ?? element.at;
    element.aim = [x + right / 100, y - up / 100].map((each) => Math.min(Math.max(each, 0.02), 0.9));
    const [left, top] = [element.aim[0] * stage.clientWidth, element.aim[1] * stage.clientHeight];
    element.style.setProperty("--aim", `${top}px auto auto ${left}px`);
  }

  function show() {
    const frame = model.get("frame");
    // Matplotlib's own style sheet would apply to the whole page.
    picture.innerHTML = frame.svg.slice(frame.svg.indexOf("<svg")).replace(/<style.*?<\/style>/, "");
    picture.setAttribute("aria-label", frame.caption);
    caption.textContent = frame.caption;
    if (!frame.caption) caption.style.minHeight = ""; // a new question
    caption.dataset.tone = frame.tone;
    caption.classList.remove("ninthage-long");
    caption.classList.toggle("ninthage-long", caption.scrollHeight > caption.clientHeight);
    for (const [name, element] of grips) {
      element.hidden = !frame.grips.some((grip) => grip.name === name);
      if (element.halo) element.halo.hidden = element.hidden;
    }
    for (const [place, grip] of frame.grips.entries()) {
      if (!grips.has(grip.name)) grips.set(grip.name, addGrip(grip));
      const element = Object.assign(grips.get(grip.name), { at: grip.at, title: grip.hint });
      const [left, top, width, height] = [...grip.at, ...grip.size].map((fraction) => `${100 * fraction}%`);
      Object.assign(element.style, { left, top, width, height, zIndex: place && place + 1, rotate: `${grip.facing}deg` });
      if (element.halo) Object.assign(element.halo.style, { left, top });
      const corner = (at) => at.map((each, axis) => `${50 + (100 * (each - grip.at[axis])) / grip.size[axis]}%`).join(" ");
      element.style.clipPath = grip.outline ? `polygon(${grip.outline.map(corner)})` : "";
    }
  }
  model.on("change:frame", show);
  show();
  return () => {
    model.off("change:frame", show);
    watcher.disconnect();
  };
}

function initialize({ model }) {
  model.on("msg:custom", download);
}

export default { initialize, render };

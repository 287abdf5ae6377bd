// Shows the SVG that Python drew and the sentence under it. The old picture gives way to the new in one step,
// so there is never a blank frame.
function render({ model, el }) {
  const add = (parent, tag, name) => parent.appendChild(Object.assign(document.createElement(tag), { className: name }));
  el.classList.add("ninthage-screen");
  const stage = add(el, "div", "ninthage-stage");
  const picture = add(stage, "div", "ninthage-picture");
  const caption = add(el, "p", "ninthage-caption");
  picture.setAttribute("role", "img");
  caption.setAttribute("aria-live", "polite");

  // The caption's space only grows, so that a slider below it does not move from under a finger.
  let captionWidth = 0;
  const watcher = new ResizeObserver(([{ contentRect: { width } }]) =>
    requestAnimationFrame(() => {
      caption.style.minHeight = width === captionWidth ? `${caption.offsetHeight}px` : "";
      captionWidth = width;
    }),
  );
  watcher.observe(caption);

  function show() {
    const frame = model.get("frame");
    // Matplotlib's own style sheet would apply to the whole page.
    picture.innerHTML = frame.svg.slice(frame.svg.indexOf("<svg")).replace(/<style.*?<\/style>/, "");
    picture.setAttribute("aria-label", frame.caption);
    caption.textContent = frame.caption;
    caption.dataset.tone = frame.tone;
  }
  model.on("change:frame", show);
  show();
  return () => {
    model.off("change:frame", show);
    watcher.disconnect();
  };
}

export default { render };

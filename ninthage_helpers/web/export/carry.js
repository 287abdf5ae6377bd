// A dragged thing's own drawing follows the finger, while all else shows the nearest recorded place.

const SETTLING = { duration: 160, easing: "ease-out" };
const percent = (fraction) => `${100 * fraction}%`;

/** Moves the parts of the picture that a grip carries from one place to another, and returns them. */
function shift(stage, grip, from, to) {
  const { width, height } = stage.querySelector("svg").viewBox.baseVal;
  const parts = grip.carries.flatMap((part) => [...stage.querySelectorAll(`g.${part}`)]);
  for (const part of parts) part.style.transform = `translate(${(to[0] - from[0]) * width}px, ${(to[1] - from[1]) * height}px)`;
  return parts;
}

/** Returns what follows each report of the pointer, once the player has shown its frame. */
function carrier(stage, player) {
  const places = element("div", "ninthage-places", stage);
  stage.addEventListener("pointerdown", ({ target, button }) => {
    if (button || target.dataset.kind !== "move") return;
    for (const [x, y] of player.places(target.dataset.name)) {
      Object.assign(element("i", "", places).style, { left: percent(x), top: percent(y) });
    }
  });
  stage.addEventListener("lostpointercapture", () => places.replaceChildren());

  return ({ grip: name, at, dragging }) => {
    const grip = player.grip?.(name);
    if (!grip || !at) return;
    if (grip.measures) return void shift(stage, grip, grip.measures.clicked, at);
    if (grip.kind !== "move") return;
    const [x, y] = dragging ? at : grip.at;
    Object.assign(stage.querySelector(`.ninthage-grip-${name}`).style, { left: percent(x), top: percent(y) });
    const parts = shift(stage, grip, grip.at, at);
    for (const part of dragging ? [] : parts) {
      part.animate({ transform: [part.style.transform, "none"] }, SETTLING);
      part.style.transform = "";
    }
  };
}


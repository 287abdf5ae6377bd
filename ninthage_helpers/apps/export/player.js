// Plays the frames that Python recorded. It only looks frames up: no rule of the game is written here.

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function reader(reel) {
  const parsed = new Map();
  const value = (index) => parsed.get(index) ?? parsed.set(index, JSON.parse(reel.shared[index])).get(index);
  return {
    grips: (number) => value(reel.frames[number].grips),
    controls: (number) => reel.frames[number].controls.map(value),
    picture(number) {
      const { svg, caption, tone, grips } = reel.frames[number];
      return { svg: svg.map((index) => reel.shared[index]).join("\n <"), caption: reel.shared[caption], tone, grips: value(grips) };
    },
  };
}

const followersOf = new Map(); // By their axes, the latest explorer's print previews.

/** An explorer's state is a place on each recorded axis. A click may lead off that grid, by a link. */
function explorerPlayer(reel, read, show) {
  const axisOf = (name) => reel.axes.findIndex((axis) => axis.name === name);
  const frameAt = (place) => reel.grid[place.reduce((sum, index, n) => sum * reel.axes[n].values.length + index, 0)];
  const moved = (place, axis, index) => place.map((each, n) => (n === axis ? index : each));
  let place, number;
  const followers = [];
  if (reel.follows) followersOf.get(JSON.stringify(reel.axes))?.push((to) => go(to));
  else followersOf.set(JSON.stringify(reel.axes), followers);

  /** A picture that compares the editions starts in the reader's own. */
  function start() {
    const own = reel.axes[axisOf("edition")]?.values.indexOf(edition) ?? -1;
    go(own < 0 ? reel.first : moved(reel.first, axisOf("edition"), own));
  }

  function go(to, frame = frameAt(to), control = "") {
    [place, number] = [to, frame];
    show(number, read.controls(number), (caption) => reel.shared[reel.frames[number].told[control]] ?? caption);
    for (const follow of followers) follow(place);
  }
  function follow(name) {
    const frame = reel.frames[number].links[name];
    if (frame !== undefined) go(reel.frames[frame].at, frame);
    return frame !== undefined;
  }
  const gripIn = (frame, name) => read.grips(frame).find((each) => each.name === name);

  /** Each place on the axes that a grip can reach from here, and where the grip then is on the picture. */
  function reach(grip) {
    let places = [place];
    for (const axis of grip.axes) places = places.flatMap((each) => reel.axes[axis].values.map((_value, index) => moved(each, axis, index)));
    return places.map((each) => [each, gripIn(frameAt(each), grip.name)?.at]).filter(([, at]) => at);
  }
  function goToBest(grip, score) {
    let [best, least] = [place, Infinity];
    for (const [each, at] of reach(grip)) {
      const stir = each.reduce((sum, index, n) => sum + Math.abs(index - place[n]), 0); // of equals, the nearest
      const cost = score(at) + 1e-6 * stir;
      if (cost < least) [best, least] = [each, cost];
    }
    if (frameAt(best) !== number) go(best);
  }
  /** An arrow key turns a knob to its next value, and a handle goes on round. */
  function turn({ name, axes: [axis] }, by) {
    const { values } = reel.axes[axis];
    const { least, most } = read.controls(number).find((control) => control.name === reel.axes[axis].name) ?? {};
    const index = most - least === 359 ? (place[axis] + by + values.length) % values.length : place[axis] + by;
    const to = moved(place, axis, index);
    if (index in values && gripIn(frameAt(to), name)) go(to);
  }
  /** One click is recorded. Its sentence gets the length of this one. */
  function measure(grip, at) {
    go(moved(place, grip.axes[0], 1));
    const { start, mm, says } = gripIn(number, grip.name).measures;
    const gap = Math.round(Math.hypot((at[0] - start[0]) * mm[0], (at[1] - start[1]) * mm[1]));
    const [before, after] = says.split("{gap}");
    show(number, read.controls(number), (caption) => before + gap + caption.slice(caption.indexOf(after)));
  }

  return {
    start,
    values: (name) => reel.axes[axisOf(name)].values,
    grip: (name) => gripIn(number, name),
    places: (name) => reach(gripIn(number, name)).map(([, at]) => at),
    press: ({ name, does }) => (does === "reset" ? start() : follow(name)),
    set(name, value) {
      if (follow(`${name}=${value}`) || axisOf(name) < 0) return;
      let to = moved(place, axisOf(name), this.values(name).indexOf(value));
      for (const grip of read.grips(number)) if (grip.measures) to = moved(to, grip.axes[0], 0); // a guess is for one unit
      go(to, frameAt(to), name);
    },
    point({ grip: name, at, nudge }) {
      const grip = gripIn(number, name);
      if (!grip || follow(name)) return;
      if (grip.measures) return measure(grip, at);
      if (at) return goToBest(grip, ([x, y]) => Math.hypot(x - at[0], (y - at[1]) * reel.aspect));
      if (grip.turns) return turn(grip, Math.sign(nudge[0] + grip.up * nudge[1]));
      const [right, down] = [Math.sign(nudge[0]), -Math.sign(nudge[1])];
      goToBest(grip, ([x, y]) => {
        const [dx, dy] = [x - grip.at[0], y - grip.at[1]];
        return dx * right + dy * down > 1e-4 ? Math.hypot(dx, dy) + 2 * Math.abs(dx * down - dy * right) : Infinity;
      });
    },
  };
}

// A dragged thing's own drawing follows the finger, while all else shows the nearest recorded place.
// The words are about that place, so they give way to a hint from when the thing leaves it until it is let go.

const SETTLING = { duration: 160, easing: "ease-out" };
const ASTRAY = 0.01; // as a share of the picture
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
  const { classList } = stage.closest(".ninthage");
  stage.addEventListener("lostpointercapture", () => (places.replaceChildren(), classList.remove("ninthage-carried")));

  return ({ grip: name, at, dragging }) => {
    const grip = player.grip?.(name);
    if (!grip || !at) return;
    if (grip.measures) return void shift(stage, grip, grip.measures.clicked, at);
    if (grip.kind !== "move") return;
    if (!dragging) classList.remove("ninthage-carried");
    else if (Math.hypot(at[0] - grip.at[0], at[1] - grip.at[1]) > ASTRAY) classList.add("ninthage-carried");
    const [x, y] = dragging ? at : grip.at;
    Object.assign(stage.querySelector(`.ninthage-grip-${name}`).style, { left: percent(x), top: percent(y) });
    const parts = shift(stage, grip, grip.at, at);
    for (const part of dragging ? [] : parts) {
      part.animate({ transform: [part.style.transform, "none"] }, SETTLING);
      part.style.transform = "";
    }
  };
}

async function play(holder) {
  const packed = holder.querySelector("script");
  const reel = await unpack(packed.textContent);
  const read = reader(reel);
  const box = element("div", "ninthage widget-box", holder);
  box.style.setProperty("--carried", JSON.stringify(reel.words.carried ?? ""));
  holder.classList.add("playing");
  let frame, showFrame, showControls;
  function show(number, controls, reword = (caption) => caption) {
    frame = read.picture(number);
    frame.caption = reword(frame.caption);
    showFrame?.();
    showControls ??= makePanel(box, controls, { words: reel.words, ...player });
    showControls(controls);
  }
  // Another export may hold other questions, so a test is remembered by the digest of those.
  const player = reel.questions ? drillPlayer(reel, read, show, packed.dataset.digest) : explorerPlayer(reel, read, show);
  const screen = element("div", "", box);
  player.start();
  // screen.js expects a widget's model. This one answers from the recording.
  const report = (pointer) => (player.point(pointer), carry(pointer));
  const model = {
    get: (key) => (key === "frame" ? frame : { play: reel.words.play ?? [] }),
    on: (_event, listener) => (showFrame = listener),
    send: report,
    set: (_key, pointer) => report(pointer),
    save_changes() {},
  };
  render({ model, el: screen });
  const carry = carrier(screen.querySelector(".ninthage-stage"), player);
}

if (window.DecompressionStream) {
  document.body.classList.add("plays");
  for (const holder of document.querySelectorAll(".recorded")) if (holder.querySelector("script")) await play(holder);
  // A played picture is not as tall as its stills, so the place that a link has led to has moved.
  const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (isNewVisit) document.querySelector(":target")?.scrollIntoView();
}

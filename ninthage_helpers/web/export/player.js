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

/** An explorer's state is a place on each recorded axis. A click may lead off that grid, by a link. */
function explorerPlayer(reel, read, show) {
  const axisOf = (name) => reel.axes.findIndex((axis) => axis.name === name);
  const frameAt = (place) => reel.grid[place.reduce((sum, index, n) => sum * reel.axes[n].values.length + index, 0)];
  const moved = (place, axis, index) => place.map((each, n) => (n === axis ? index : each));
  let place, number;

  function go(to, frame = frameAt(to)) {
    [place, number] = [to, frame];
    show(number, read.controls(number));
  }
  function follow(name) {
    const frame = reel.frames[number].links[name];
    if (frame !== undefined) go(reel.frames[frame].at, frame);
    return frame !== undefined;
  }
  /** Of the places that a grip can reach, go to the one whose position on the picture scores least. */
  function goToBest(grip, score) {
    let places = [place];
    for (const axis of grip.axes) places = places.flatMap((each) => reel.axes[axis].values.map((_value, index) => moved(each, axis, index)));
    let [best, least] = [place, Infinity];
    for (const each of places) {
      const there = read.grips(frameAt(each)).find(({ name }) => name === grip.name);
      const at = grip.kind === "point" ? there?.aim : there?.at;
      const stir = each.reduce((sum, index, n) => sum + Math.abs(index - place[n]), 0); // of equals, the nearest
      const cost = at ? score(at) + 1e-6 * stir : Infinity;
      if (cost < least) [best, least] = [each, cost];
    }
    if (frameAt(best) !== number) go(best);
  }

  return {
    start: () => go(reel.first),
    values: (name) => reel.axes[axisOf(name)].values,
    press: ({ name, does }) => (does === "reset" ? go(reel.first) : follow(name)),
    set(name, value) {
      if (follow(`${name}=${value}`) || axisOf(name) < 0) return;
      let to = moved(place, axisOf(name), this.values(name).indexOf(value));
      for (const grip of read.grips(number)) if (grip.kind === "point") to = moved(to, grip.axes[0], 0); // a guess is for one unit
      go(to);
    },
    point({ grip: name, at, nudge }) {
      const grip = read.grips(number).find((each) => each.name === name);
      if (!grip || follow(name)) return;
      if (at) return goToBest(grip, ([x, y]) => Math.hypot(x - at[0], y - at[1]));
      const [right, down] = [Math.sign(nudge[0]), -Math.sign(nudge[1])];
      goToBest(grip, ([x, y]) => {
        const [dx, dy] = [x - grip.at[0], y - grip.at[1]];
        return dx * right + dy * down > 1e-4 ? Math.hypot(dx, dy) + 2 * Math.abs(dx * down - dy * right) : Infinity;
      });
    },
  };
}

function shuffled(items) {
  return items.map((item) => [Math.random(), item]).sort(([one], [other]) => one - other).map(([, item]) => item);
}

/** A drill deals its questions in a new order on each visit. A test deals each of its topics in turn. */
function drillPlayer(reel, read, show) {
  const { words, test } = reel;
  const decks = new Map();
  const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_field, key) => values[key]);
  let question, chosen, right, answered, missed;

  function deal() {
    const topic = test?.[answered];
    const isNew = (each) => each.gist !== question?.gist;
    if (!decks.get(topic)?.some(isNew)) decks.set(topic, shuffled(reel.questions.filter((each) => !topic || each.topic === topic)));
    const deck = decks.get(topic);
    [question, chosen] = [deck.splice(deck.findIndex(isNew), 1)[0], null];
  }
  function progress() {
    if (answered < test.length) return { text: fill(words.progress, { n: answered + (chosen === null ? 1 : 0), all: test.length }) };
    const lessons = Object.entries(words.lessons).filter(([topic]) => missed.has(topic)).map(([, lesson]) => lesson);
    return { text: lessons.length ? words.revisit : words.perfect, lessons };
  }
  function refresh() {
    const number = question.frame + (chosen === null ? 0 : chosen + 1);
    const changes = {
      tally: { text: fill(words.tally, { right, answered }) },
      progress: test && progress(),
      next: answered === test?.length && { title: words.again },
    };
    show(number, read.controls(number).map((control) => ({ ...control, ...changes[control.name] })));
  }
  function start() {
    [right, answered, missed] = [0, 0, new Set()];
    deal();
    refresh();
  }
  function press({ does, value }) {
    if (does === "next" && answered === test?.length) return start();
    if (does === "next") deal();
    else if (chosen === null) {
      chosen = value;
      answered += 1;
      if (chosen === question.right) right += 1;
      else missed.add(question.topic);
    }
    refresh();
  }
  function point({ grip }) {
    const { presses } = read.grips(question.frame).find(({ name }) => name === grip);
    press(read.controls(question.frame).find(({ name }) => name === presses));
  }
  return { start, press, point };
}

async function play(holder) {
  const reel = await unpack(holder.querySelector("script").textContent);
  const read = reader(reel);
  const box = element("div", "ninthage widget-box", holder);
  let frame, showFrame, showControls;
  const player = (reel.questions ? drillPlayer : explorerPlayer)(reel, read, (number, controls) => {
    frame = read.picture(number);
    showFrame?.();
    showControls ??= makePanel(box, controls, player);
    showControls(controls);
  });
  const screen = element("div", "", box);
  player.start();
  // screen.js expects a widget's model. This one answers from the recording.
  const model = {
    get: (key) => (key === "frame" ? frame : { play: reel.play ?? [] }),
    on: (_event, listener) => (showFrame = listener),
    send: (report) => player.point(report),
    set: (_key, report) => player.point(report),
    save_changes() {},
  };
  render({ model, el: screen });
}

if (window.DecompressionStream) {
  document.body.classList.add("plays");
  for (const holder of document.querySelectorAll(".recorded")) if (holder.querySelector("script")) await play(holder);
}

// Plays a recorded drill, whose questions come in a new order on each visit, or a test, which is also remembered.

const shuffled = (items) => items.map((item) => [Math.random(), item]).sort(([one], [other]) => one - other).map(([, item]) => item);

/**
 * A paper is the questions of one edition that a reader has been dealt. It keeps all that it knows in its `record`, which
 * can be stored: those questions by their index, the option chosen for each, and the questions of the test before.
 */
class Paper {
  constructor({ questions, test }, edition, record) {
    Object.assign(this, { questions, test, edition, record }, record);
  }
  question = () => this.questions[this.dealt.at(-1)];
  choice = () => this.chosen[this.dealt.length - 1];
  choose = (option) => (this.chosen[this.dealt.length - 1] ??= option);
  isOver = () => this.dealt.length === this.test?.length && this.choice() !== undefined;
  answers = () => this.dealt.flatMap((index, n) => (n in this.chosen ? [{ ...this.questions[index], chosen: this.chosen[n] }] : []));

  /** Deals the question that has not come for longest, on a topic that a test has yet to ask. After a test, begins another. */
  deal() {
    const { questions, dealt, chosen, earlier } = this;
    if (this.isOver()) {
      earlier.splice(0, Infinity, ...dealt.splice(0));
      chosen.length = 0;
    }
    const topicsLeft = [...(this.test ?? [])];
    for (const index of dealt) topicsLeft.splice(topicsLeft.indexOf(questions[index].topic), 1);
    const [topic] = shuffled(topicsLeft);
    const fits = (index) => questions[index].edition === this.edition && (!topic || questions[index].topic === topic);
    const gists = [...earlier, ...dealt].map((index) => questions[index].gist);
    const lastAsked = (index) => gists.lastIndexOf(questions[index].gist);
    dealt.push(shuffled([...questions.keys()].filter(fits)).sort((one, other) => lastAsked(one) - lastAsked(other))[0]);
  }

  /** Deals the first question, after one for each answer that the reader gave in an earlier export, right or wrong as that was. */
  begin(wereRight) {
    for (const wasRight of wereRight) {
      this.deal();
      this.choose((this.question().right + !wasRight) % this.question().options);
    }
    if (!this.isOver()) this.deal();
  }

  /** The recorded option that stands on a button. The reader's seed keeps the order the same after a reload. */
  optionOn({ value }, seed) {
    const { shuffles, options } = this.question();
    const place = (option) => (shuffles ? Math.abs(Math.sin(seed + 7 * this.dealt.at(-1) + option) * 1e4) % 1 : option);
    return [...Array(options).keys()].sort((one, other) => place(one) - place(other))[value] ?? value;
  }
}

/** What a paper changes in its frame's controls, by their names: the score, and in a test the progress and the way on. */
function scoring(paper, words) {
  const answers = paper.answers();
  const wrong = answers.filter((each) => each.chosen !== each.right);
  const tally = { text: fill(words.tally, { right: answers.length - wrong.length, answered: answers.length }) };
  if (!paper.isOver()) return { tally, progress: { text: fill(words.progress, { n: paper.dealt.length, all: paper.test?.length }) } };
  const missed = Object.entries(words.lessons).filter(([topic]) => wrong.some((each) => each.topic === topic));
  const lessons = [...new Map(missed.map(([, lesson]) => lesson))]; // Two topics can have one lesson.
  const progress = { text: lessons.length ? words.revisit : words.perfect, lessons };
  return { tally, progress, next: { disabled: true, tone: "" }, again: { hidden: false, disabled: false } };
}

/** The state is the edition on show, a seed, and each edition's paper. A test's is stored under `key`. */
function drillPlayer(reel, read, show, key) {
  const stored = () => (reel.test ? recall(PAGE)[key] : undefined);
  const isOvertaken = () => stored() && JSON.stringify(stored()) !== lastStored; // Another tab has gone on with the test.
  let state = { edition: reel.edition, seed: Math.floor(1e6 * Math.random()) };
  let paper, lastStored;

  function start() {
    if (isOvertaken()) state = stored();
    paper = new Paper(reel, state.edition, (state[state.edition] ??= { dealt: [], chosen: [], earlier: [] }));
    if (!paper.dealt.length) paper.begin(reel.test ? takeEarlierTest(state.edition, reel.released) : []);
    const marks = (paper.record.marks = paper.answers().map((each) => each.chosen === each.right));
    if (reel.test) remember({ [key]: state, ...(paper.isOver() && { result: `${marks.filter(Boolean).length}/${marks.length}` }) });
    lastStored = JSON.stringify(stored());
    const number = paper.question().frame + (paper.choice() ?? -1) + 1;
    const [controls, changes] = [read.controls(number), scoring(paper, reel.words)];
    const buttons = controls.filter(({ does }) => does === "answer");
    for (const { name, value, classes } of buttons) changes[name] = { ...buttons[paper.optionOn({ value }, state.seed)], name, value, classes };
    show(number, controls.map((control) => ({ ...control, ...changes[control.name] })));
  }
  /** Makes a change, unless this tab has been overtaken. It then only catches up. */
  function act(change) {
    if (!isOvertaken()) change();
    start();
  }
  function point({ grip }) {
    const { presses } = read.grips(paper.question().frame).find(({ name }) => name === grip);
    act(() => paper.choose(read.controls(paper.question().frame).find(({ name }) => name === presses).value));
  }
  const press = (button) => act(() => (button.does === "next" ? paper.deal() : paper.choose(paper.optionOn(button, state.seed))));
  const set = (_name, edition) => act(() => (state.edition = edition));
  if (reel.test) addEventListener("focus", start);
  return { start, press, point, set, values: () => reel.questions.map((each) => each.edition) };
}


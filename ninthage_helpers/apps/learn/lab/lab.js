// JupyterLab as `ninthage learn` starts it: a lesson runs when it is first shown. Follows alive.js and saving.js.

const lab = await until(() => window.jupyterapp);
await lab.restored;
const guarded = new WeakMap(); // for each notebook's tab, a promise of what `guard` makes for it
const shown = new WeakSet();

/**
 * Cell by cell and without selecting any, so that the page does not scroll and each still picture stays till its turn.
 * Resolves with whether a cell failed. One that fails after that has most likely only missed it, and keeps its picture.
 */
async function run(panel) {
  let hasFailed = false;
  for (const cell of panel.content.widgets.filter((cell) => cell.model.type === "code")) {
    if (cell.isDisposed) continue;
    const [{ node }, still] = [cell.outputArea, cell.model.outputs.toJSON()];
    node.style.minHeight = `${node.offsetHeight}px`;
    const reply = await cell.constructor.execute(cell, panel.sessionContext).catch(() => null);
    setTimeout(() => (node.style.minHeight = ""), 1000);
    if (reply === null) break;
    if (reply?.content.status !== "error") continue;
    if (hasFailed) cell.model.outputs.fromJSON(still);
    hasFailed = true;
  }
  return hasFailed;
}

/** Adds the line at a notebook's foot, which tells of changes, errors and saving, and has the way back to our lesson. */
function addFootLine(panel, file) {
  const { words, original } = file.advice();
  const lesson = panel.context.path; // which stays the same if the learner renames the file
  const { notice, text, button } = addNotice(panel.node, "ninthage-trouble", words.restore);
  const closer = notice.appendChild(Object.assign(document.createElement("button"), { textContent: words.close }));
  let closed = ""; // The learner has closed the line with these words in it.
  let hasFailed = false;
  let news = "";
  let running = Promise.resolve(); // One run waits for the one before it.

  function show() {
    const isChanged = Boolean(original) && file.isChanged();
    text.textContent = news || file.trouble() || (hasFailed ? words.failed : isChanged ? words.changed : "");
    [notice.hidden, button.hidden] = [["", closed].includes(text.textContent), !isChanged];
  }
  function tell(sentence) {
    news = sentence;
    if (sentence) closed = "";
    show();
  }
  function runIt() {
    running = running.then(async () => {
      hasFailed = await run(panel);
      show();
    });
    return running;
  }
  async function restore() {
    await panel.context.save();
    const { kept_as } = await lab.serviceManager.contents.save(lesson, { type: "file", restore: true });
    const restored = (name) => (name ? words.restored.replace("{name}", () => name) : "");
    if (panel.context.path !== lesson) {
      const original = await lab.commands.execute("docmanager:open", { path: lesson });
      return (await guard(original)).tell(restored(panel.context.path.split("/").at(-1)));
    }
    await panel.context.revert();
    hasFailed = false;
    tell(restored(kept_as));
    await runIt();
  }

  button.onclick = async () => {
    button.disabled = true;
    await restore().catch((error) => tell(isAnswer(error) ? words.unsaved.replace("{cause}", () => error.message) : words.unreachable));
    button.disabled = false;
  };
  closer.onclick = () => (news ? tell("") : ((closed = text.textContent), show()));
  file.onNews(tell);
  panel.model.contentChanged.connect(show);
  show();
  return { runIt, tell };
}

/** In a lesson, a new cell is a note that is ready for typing. JupyterLab's is code, where a note is a SyntaxError. */
function addCellsAsNotes({ content: notebook }) {
  notebook.notebookConfig = { ...notebook.notebookConfig, defaultCell: "markdown" };
  notebook.model.cells.changed.connect((_cells, { type, newValues: [cell] }) => {
    if (type !== "add" || cell.sharedModel.getSource()) return;
    requestAnimationFrame(() => notebook.activeCell?.model === cell && lab.commands.execute("notebook:enter-edit-mode"));
  });
}

/** Takes care of a notebook's file from the moment that its tab exists, whether or not that tab is ever shown. */
function guard(panel) {
  async function start() {
    // With no server JupyterLab leaves a blank tab, which asks to be saved and never can be.
    if (!panel.context.isReady && !(await ask("api/status"))) panel.dispose();
    await panel.context.ready;
    const file = guardFile(panel, lab.serviceManager.contents);
    return { file, ...addFootLine(panel, file) };
  }
  if (!guarded.has(panel)) guarded.set(panel, start());
  return guarded.get(panel);
}

const notebooks = () => [...lab.shell.widgets("main")].filter((each) => each.sessionContext && each.model?.cells);

/** Runs a notebook that has come into view for the first time, if it may run unasked, and watches its kernel. */
async function open(panel) {
  const { file, runIt } = await guard(panel);
  file.look(); // The server remembers the edition of the lesson that was read last.
  if (shown.has(panel)) return;
  shown.add(panel);
  const { runs, words, is_lesson } = file.advice();
  const getKernel = () => panel.sessionContext.session?.kernel ?? null;
  panel.node.classList.toggle("ninthage-lesson", is_lesson);
  if (is_lesson) addCellsAsNotes(panel);
  await panel.sessionContext.ready;
  await Promise.race([getKernel()?.info, new Promise((resolve) => setTimeout(resolve, 20_000))]);

  async function revive(isConnected) {
    if (isConnected) return runIt();
    for (const each of lab.shell.widgets("main")) {
      if (each.context?.isReady && each.context.model.dirty) await each.context.save().catch(() => {}); // if that fails, leaving asks first
    }
    location.reload();
  }
  watchLesson({ root: panel.node, words, getKernel, revive, onBeat: file.lookIfTouched, isClosed: () => panel.isDisposed });
  if (runs && getKernel()) await runIt();
  file.hasOpened();
}

// In a lesson, a key typed outside an editor is no command, but for M, which turns a cell of the learner's into a note.
function keepFromJupyter({ target, key, code, ctrlKey, metaKey, shiftKey }) {
  const isOutside = target.closest?.(".ninthage-lesson .jp-Notebook") && !target.closest(".ninthage, .cm-editor");
  const makesANote = code === "KeyM" && !shiftKey && !lab.shell.currentWidget.content.activeCell?.model.id.startsWith("cell-");
  return isOutside && key?.length === 1 && !ctrlKey && !metaKey && !makesANote;
}
addEventListener("keydown", (event) => keepFromJupyter(event) && event.stopPropagation(), true);

// Our notice says this in the lesson's language, and JupyterLab's dialog would cover it.
lab.serviceManager.connectionFailure.constructor.disconnectSender?.(lab.serviceManager);
if (innerWidth < 1200) lab.shell.collapseLeft(); // the controls need the room beside the picture

// JupyterLab opens a text cell's links in a tab of its own, but not a widget's.
document.addEventListener("click", (event) => {
  const link = event.target.closest?.('.ninthage a[href$=".ipynb"]');
  if (!link) return;
  event.preventDefault();
  const path = lab.shell.currentWidget.context.path.replace(/[^/]*$/, link.getAttribute("href"));
  lab.commands.execute("docmanager:open", { path });
});

// A tab that JupyterLab restores can be on show without ever having the focus.
const meetNotebooks = () => notebooks().forEach((panel) => (panel.isVisible ? open(panel) : guard(panel)));
lab.shell.layoutModified.connect(meetNotebooks);
lab.shell.currentChanged.connect(meetNotebooks);
meetNotebooks();

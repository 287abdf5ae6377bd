// JupyterLab as `ninthage learn` starts it: a lesson runs when it is first shown. Follows alive.js.

const lab = await until(() => window.jupyterapp);
await lab.restored;
const watched = new WeakSet();
const sources = (panel) => JSON.stringify(panel.content.widgets.map((cell) => cell.model.sharedModel.getSource()));

/**
 * Cell by cell and without selecting any, so that the page does not scroll and each still picture stays till its turn.
 * Resolves with whether a cell failed. One that fails after that has most likely only missed it, and keeps its picture.
 */
async function run(panel, saved) {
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
  // Running is no edit, so closing the lesson must not ask about saving.
  if (!panel.isDisposed && sources(panel) === saved) panel.model.dirty = false;
  return hasFailed;
}

/** A note must outlive a lesson that we have renewed under it: JupyterLab would offer to throw it away. */
async function save({ context }) {
  const onDisk = (await lab.serviceManager.contents.get(context.path)).content?.metadata?.ninthage;
  if (!onDisk?.is_lesson || onDisk.is_changed) return context.save();
  await lab.serviceManager.contents.save(context.path, { type: "notebook", format: "json", content: context.model.toJSON() });
  context.model.dirty = false;
}

/** The line at the foot of a lesson that was changed or has an error, with the way back. Returns what runs the lesson. */
function watchChanges(panel) {
  const advice = () => panel.model.getMetadata("ninthage");
  const { words, is_lesson } = advice();
  const { notice, text, button } = addNotice(panel.node, "ninthage-trouble", words.restore);
  let [opened, hasFailed, restored] = [sources(panel), false, ""];
  function show() {
    const isChanged = is_lesson && (advice()?.is_changed || sources(panel) !== opened);
    text.textContent = hasFailed ? words.failed : isChanged ? words.changed : restored;
    [notice.hidden, button.hidden] = [!text.textContent, !isChanged];
  }
  async function runIt() {
    hasFailed = await run(panel, panel.model.dirty ? null : sources(panel));
    show();
  }
  button.onclick = async () => {
    button.hidden = true;
    await save(panel);
    const { kept_as } = await lab.serviceManager.contents.save(panel.context.path, { type: "file", restore: true });
    await panel.context.revert();
    [opened, hasFailed, restored] = [sources(panel), false, words.restored.replace("{name}", kept_as)];
    setTimeout(() => ((restored = ""), show()), 20_000);
    await runIt();
  };
  panel.model.contentChanged.connect(show);
  show();
  return runIt;
}

async function open(panel) {
  if (!panel?.sessionContext || panel.model?.cells === undefined || watched.has(panel)) return;
  watched.add(panel);
  await panel.context.ready;
  const { runs, words, is_lesson } = panel.model.getMetadata("ninthage");
  const [getKernel, saved] = [() => panel.sessionContext.session?.kernel ?? null, sources(panel)];
  panel.node.classList.toggle("ninthage-runs", runs);
  panel.node.classList.toggle("ninthage-lesson", is_lesson);
  const runIt = watchChanges(panel);
  await panel.sessionContext.ready;
  await Promise.race([getKernel()?.info, new Promise((resolve) => setTimeout(resolve, 20_000))]);

  async function revive(isConnected) {
    if (isConnected) return runIt();
    for (const each of lab.shell.widgets("main")) {
      if (each.context?.model.dirty) await save(each).catch(() => {}); // if that fails, leaving asks first
    }
    location.reload();
  }
  watchLesson({ root: panel.node, words, getKernel, revive, isClosed: () => panel.isDisposed });
  if (sources(panel) === saved) panel.model.dirty = false; // the kernel has only put its name in
  if (runs && getKernel()) await runIt();
}

// In a lesson, a key typed outside an editor is no command, and a double click on our text does not open it.
const inLesson = (event) => event.target.closest?.(".ninthage-lesson .jp-Notebook") && !event.target.closest(".ninthage, .cm-editor");
const isOurs = () => /^cell-\d+$/.test(lab.shell.currentWidget.content.activeCell?.model.id);
addEventListener("dblclick", (event) => inLesson(event) && isOurs() && !event.altKey && event.stopPropagation(), true);
addEventListener(
  "keydown",
  (event) => {
    if (event.ctrlKey || event.metaKey || !inLesson(event)) return;
    if (event.key?.length === 1 || (event.key === "Enter" && !event.shiftKey && isOurs())) event.stopPropagation();
  },
  true,
);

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

lab.shell.currentChanged.connect(() => open(lab.shell.currentWidget));
open(lab.shell.currentWidget);

// JupyterLab as `ninthage learn` starts it: a lesson runs when it is first shown. Follows alive.js.

const lab = await until(() => window.jupyterapp);
await lab.restored;
const opened = new WeakSet();
const sources = (panel) => JSON.stringify(panel.content.widgets.map((cell) => cell.model.sharedModel.getSource()));

/** Cell by cell and without selecting any, so that the page does not scroll and each still picture stays till its turn. */
async function run(panel, saved) {
  for (const cell of panel.content.widgets.filter((cell) => cell.model.type === "code")) {
    if (cell.isDisposed) continue;
    const { node } = cell.outputArea;
    node.style.minHeight = `${node.offsetHeight}px`;
    const reply = await cell.constructor.execute(cell, panel.sessionContext).catch(() => null);
    setTimeout(() => (node.style.minHeight = ""), 1000);
    if (reply === null || reply?.content.status === "error") break;
  }
  // Running is no edit, so closing the lesson must not ask about saving.
  if (!panel.isDisposed && sources(panel) === saved) panel.model.dirty = false;
}

async function open(panel) {
  if (!panel?.sessionContext || panel.model?.cells === undefined || opened.has(panel)) return;
  opened.add(panel);
  await panel.context.ready;
  const { runs, words } = panel.model.getMetadata("ninthage");
  const saved = sources(panel);
  const getKernel = () => panel.sessionContext.session?.kernel ?? null;
  panel.node.classList.toggle("ninthage-runs", runs);
  await panel.sessionContext.ready;
  await Promise.race([getKernel()?.info, new Promise((resolve) => setTimeout(resolve, 20_000))]);

  async function revive(isConnected) {
    if (isConnected) return run(panel, panel.model.dirty ? null : sources(panel));
    for (const each of lab.shell.widgets("main")) {
      if (each.context?.model.dirty) await each.context.save().catch(() => {}); // if that fails, leaving asks first
    }
    location.reload();
  }
  watchLesson({ root: panel.node, words, getKernel, revive, isClosed: () => panel.isDisposed });
  if (runs && getKernel()) await run(panel, saved);
}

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

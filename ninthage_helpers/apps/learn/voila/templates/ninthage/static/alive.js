// A page whose kernel is gone must look it: a notice, controls that do not move, and one button to recover.
// JupyterLab's page and the app's both use this.

const HEARTBEAT = 1500; // ms between two looks at the kernel
const PATIENCE = 3000; // ms to wait for the server
const ENDED = ["starting", "restarting", "autorestarting", "terminating", "dead"];

/** The server's HTTP status for a path, or 0 if it does not answer. */
async function ask(path) {
  const { baseUrl } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  try {
    return (await fetch(baseUrl + path, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE) })).status;
  } catch {
    return 0;
  }
}

/** A restart that was asked for elsewhere changes no status here, but the old process says goodbye. */
function onEnd(kernel, ended) {
  kernel.statusChanged.connect((_kernel, status) => ENDED.includes(status) && ended());
  kernel.iopubMessage.connect((_kernel, { header }) => header.msg_type === "shutdown_reply" && ended());
}

/** A hidden line of text with a button. It is part of its lesson, and so goes out of sight with that lesson's tab. */
function addNotice(root, className, action) {
  const notice = root.appendChild(Object.assign(document.createElement("div"), { className, hidden: true, role: "alert" }));
  const text = notice.appendChild(document.createElement("span"));
  const button = notice.appendChild(Object.assign(document.createElement("button"), { textContent: action }));
  return { notice, text, button };
}

/**
 * Watches the kernel behind the widgets in `root`, until `isClosed()`.
 * `revive(isConnected)` is what the button does, once the server answers. `onBeat` is called at each look that it answers.
 */
async function watchLesson({ root, words, getKernel, revive, onBeat = () => {}, isClosed = () => false }) {
  const { notice, text, button } = addNotice(root, "ninthage-notice", words.revive);

  let kernel = null;
  let isCut = false;

  // Widgets that are "cut" come back with the connection. Those that have "ended" never do.
  function mark(state) {
    for (const widget of root.querySelectorAll(".jp-OutputArea-output > .jupyter-widgets")) {
      if (widget.dataset.dead === "ended") continue;
      widget.inert = Boolean(state);
      if (state) widget.dataset.dead = state;
      else delete widget.dataset.dead;
    }
    const isHidden = !(isCut || root.querySelector("[data-dead]"));
    if (notice.hidden && !isHidden) text.textContent = words.stopped;
    notice.hidden = isHidden;
  }

  button.onclick = async () => {
    button.disabled = true;
    if (await ask("api/status")) await revive(!isCut && getKernel()?.connectionStatus === "connected");
    else text.textContent = words.unreachable;
    button.disabled = false;
    mark(isCut && "cut");
  };

  while (!isClosed()) {
    if (kernel !== getKernel()) {
      if (kernel) mark("ended");
      kernel = getKernel();
      if (kernel) onEnd(kernel, () => mark("ended"));
    }
    if (kernel && root.offsetWidth && !document.hidden) {
      const status = await ask(`api/kernels/${kernel.id}`);
      const wasLive = root.querySelector(".jupyter-widgets");
      isCut = status !== 200 || Boolean(wasLive && kernel.connectionStatus !== "connected");
      if (status === 404) mark("ended");
      if (status) onBeat();
    }
    mark(isCut && "cut");
    await new Promise((resolve) => setTimeout(resolve, HEARTBEAT));
  }
  notice.remove();
}

/** Resolves with what `look` finds, as soon as it finds anything. */
async function until(look, pause = 30) {
  while (!look()) await new Promise((resolve) => setTimeout(resolve, pause));
  return look();
}

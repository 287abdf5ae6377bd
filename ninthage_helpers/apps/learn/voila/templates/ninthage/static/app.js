// A page of the app. Follows alive.js.

// Voilà ends its kernel when the page is left, with a request that needs this cookie, but never sets it.
if (!/\b_xsrf=/.test(document.cookie)) {
  document.cookie = `_xsrf=${crypto.randomUUID().replaceAll("-", "")}; path=/; samesite=strict`;
}

// The token has become a cookie. Left in the address, it would go stale when the server is started again.
history.replaceState(null, "", location.pathname + location.hash);

// The page is hidden while it runs, and then grows with each picture. So keep to a link's section until the reader moves.
const section = () => [location.hash, decodeURIComponent(location.hash)].map((id) => document.getElementById(id.slice(1))).find(Boolean);
const follower = new ResizeObserver(() => section()?.scrollIntoView());
follower.observe(document.body);
for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, () => follower.disconnect(), true);

const words = JSON.parse(document.getElementById("ninthage-words").textContent);

// ipywidgets says this in English in every language.
new MutationObserver((changes) => {
  for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
    if (!node.childElementCount && node.textContent === "Loading widget...") node.textContent = words.loading;
  }
}).observe(document.body, { childList: true, subtree: true });

until(() => window.jupyterapp?.widgetManager?.kernel).then(async (kernel) => {
  const root = document.getElementById("rendered_cells");
  watchLesson({ root, words, getKernel: () => kernel, revive: () => location.reload() });
  const failed = await until(() => root.querySelector('[data-mime-type$=".stderr"], [data-mime-type$=".error"]'), 1000);
  const { notice, text, button } = addNotice(failed.parentElement, "ninthage-trouble", "");
  [text.textContent, notice.hidden, button.hidden] = [words.failed, false, true];
});

// A page of the app. Follows alive.js and edition.js.

// Voilà ends its kernel when the page is left, with a request that needs this cookie, but never sets it.
if (!/\b_xsrf=/.test(document.cookie)) {
  document.cookie = `_xsrf=${crypto.randomUUID().replaceAll("-", "")}; path=/; samesite=strict`;
}

// The token has become a cookie. Left in the address, it would go stale when the server is started again.
history.replaceState(null, "", location.pathname + location.hash);

// The server keeps the choice, and the page is run again. If the server has stopped, the page says so already.
watchEdition(document.body, async (edition) => {
  const headers = { "X-XSRFToken": document.cookie.match(/\b_xsrf=([^;]*)/)[1] };
  const path = document.body.dataset.lesson.split("/").map(encodeURIComponent).join("/");
  const answer = await fetch(`/api/contents/${path}`, { method: "PUT", headers, body: JSON.stringify({ edition }) }).catch(() => null);
  if (answer?.ok) location.reload();
});

until(() => window.jupyterapp?.widgetManager?.kernel).then(async (kernel) => {
  const root = document.getElementById("rendered_cells");
  const words = JSON.parse(document.getElementById("ninthage-words").textContent);
  watchLesson({ root, words, getKernel: () => kernel, revive: () => location.reload() });
  const failed = await until(() => root.querySelector('[data-mime-type$=".stderr"], [data-mime-type$=".error"]'), 1000);
  const { notice, text, button } = addNotice(failed.parentElement, "ninthage-trouble", "");
  [text.textContent, notice.hidden, button.hidden] = [words.failed, false, true];
});

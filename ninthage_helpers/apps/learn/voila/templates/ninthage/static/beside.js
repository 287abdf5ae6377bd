// Once the reader has touched a picture or a test, a link that is only a look aside opens beside the page, so that
// their work stays. That is the glossary, and this lesson in another edition or language.
let hasWorked = false;
for (const type of ["pointerdown", "keydown"]) addEventListener(type, ({ target }) => (hasWorked ||= Boolean(target.closest?.(".ninthage"))), true);
const lessonOf = ({ pathname }) => pathname.split("/").at(-1).replace(/(-edition-\d)?\.\w+$/, "");
addEventListener("click", ({ target }) => {
  const link = target.closest?.("a[href]");
  const isAside = link && link.pathname !== location.pathname && ["glossary", lessonOf(location)].includes(lessonOf(link));
  if (isAside && hasWorked) link.target = "_blank";
}, true);

for (const { tHead, tBodies } of document.querySelectorAll("table")) {
  const headings = [...(tHead?.rows[0].cells ?? [])].map((cell) => cell.textContent);
  for (const cell of headings.length > 2 ? (tBodies[0]?.querySelectorAll("td") ?? []) : []) cell.dataset.head = headings[cell.cellIndex];
}

// What the browser remembers of the course: the edition, the last lesson, and for each page whether it is finished, and its tests.
// If it refuses to store anything, nothing is remembered and all else works.

const { page: PAGE, root } = document.body.dataset;
const ROOT = new URL(root, location.href);
const YEAR = 365 * 24 * 3600; // seconds

// From disk, Firefox gives each file a localStorage of its own but shares cookies, and Chromium does the opposite.
const cookies = {
  getItem(key) {
    const pair = document.cookie.split("; ").find((each) => each.startsWith(`${encodeURIComponent(key)}=`));
    return pair ? decodeURIComponent(pair.split("=")[1]) : null;
  },
  setItem(key, text) {
    document.cookie = `${encodeURIComponent(key)}=${encodeURIComponent(text)}; path=${ROOT.pathname}; max-age=${YEAR}; samesite=strict`;
  },
};

function openStore() {
  for (const open of [...(location.protocol === "file:" ? [() => cookies] : []), () => localStorage]) {
    try {
      open().setItem("ninthage", "1");
      if (open().getItem("ninthage")) return open();
    } catch {} // refused
  }
  return null;
}

const store = openStore();
const keyOf = (name) => `ninthage ${ROOT.pathname} ${name}`;

function recall(name) {
  try {
    return JSON.parse(store.getItem(keyOf(name))) ?? {};
  } catch {
    return {};
  }
}

function keep(name, value) {
  try {
    store.setItem(keyOf(name), JSON.stringify(value));
  } catch {} // refused, or full
}

const remember = (changes) => keep(PAGE, { ...recall(PAGE), ...changes });

/**
 * Whether each answer was right, of a half-done test that was stored for this page with other questions. It is told only
 * once. The first two formats kept only the options that were chosen, and `released` has their right ones.
 */
function takeEarlierTest(edition, released) {
  const stored = recall(PAGE);
  const key = Object.keys(stored).find((each) => stored[each]?.[edition]?.chosen?.length);
  if (!key) return [];
  const { dealt, chosen, earlier, marks } = stored[key][edition];
  delete stored[key][edition];
  keep(PAGE, stored);
  return marks ?? chosen.map((option, n) => option === Number(released?.[earlier ? edition : 0][dealt[n]]));
}

const lessonLinks = [...document.querySelectorAll(":is(.contents, .ninthage-top) li a")];
const pageOf = (link) => link.dataset.page;

/** A tick or a test's result beside each lesson, and in the contents the way back to the last one. */
function showProgress() {
  for (const link of lessonLinks) {
    const { isFinished, result } = recall(pageOf(link));
    link.dataset.mark = result ?? (isFinished ? "✓" : "");
  }
  const last = lessonLinks.find((link) => pageOf(link) === recall("last").page);
  for (const line of document.querySelectorAll(".continue")) {
    line.hidden = !last;
    if (last) Object.assign(line.querySelector("a"), { href: last.href }).lastChild.textContent = last.textContent;
  }
}

for (const button of document.querySelectorAll(".continue button")) {
  button.onclick = () => {
    if (!confirm(button.dataset.question)) return;
    for (const name of ["last", ...lessonLinks.map(pageOf)]) keep(name, null);
    showProgress();
  };
}

// A lesson is finished when its end has been seen, and a test when it has a result.
const end = new IntersectionObserver((seen) => {
  if (seen.at(-1).isIntersecting && !document.querySelector(".ninthage-control-progress")) remember({ isFinished: true });
});
if (PAGE) addEventListener("scroll", () => end.observe(document.querySelector(".end")), { once: true });

// Each edition has pages of its own. One that was bookmarked, or the entrance, leads on to the edition that was read last.
const edition = Number(document.body.dataset.edition);
const isEntrance = new URL(".", location.href).href === ROOT.href && !PAGE;
addEventListener("click", ({ target }) => {
  if (edition && target.closest("a[href]")) keep("edition", target.closest(".ninthage-editions") ? null : { edition });
});
function pageLeftIn() {
  const wanted = recall("edition").edition ?? edition;
  const twin = (lang) => document.querySelector(`link[hreflang="${lang}"][data-edition="${wanted}"]`);
  const found = (isEntrance && twin(recall("last").page?.split("/")[0])) || twin(document.documentElement.lang);
  const isThisOne = found?.hreflang === document.documentElement.lang && wanted === edition;
  const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  return isNewVisit && (isEntrance || edition === 1) && !isThisOne && found?.href;
}

function arrive() {
  if (pageLeftIn()) return location.replace(pageLeftIn() + location.hash);
  if (edition) keep("edition", { edition });
  if (PAGE) keep("last", { page: PAGE });
  showProgress();
}
arrive();
addEventListener("pageshow", ({ persisted }) => persisted && arrive()); // Back shows a page without running it again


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

/** Whether each answer was right, of a test that version 0.3 stored for this page. It is told only once. */
function takeReleasedTest(edition, rightOptions) {
  const stored = recall(PAGE);
  const test = Object.values(stored).map((state) => state?.[edition]).find((each) => each?.dealt && !each.earlier);
  if (!test) return [];
  test.earlier = [];
  keep(PAGE, stored);
  return test.chosen.map((option, n) => option === Number(rightOptions[test.dealt[n]]));
}

const lessonLinks = [...document.querySelectorAll(":is(.contents, .ninthage-top) li a")];
const pageOf = (link) => decodeURIComponent(link.pathname.slice(ROOT.pathname.length));

/** A tick or a test's result beside each lesson, and in the contents the way back to the last one. */
function showProgress() {
  for (const link of lessonLinks) {
    const { isFinished, result } = recall(pageOf(link));
    link.dataset.mark = result ?? (isFinished ? "✓" : "");
  }
  const last = lessonLinks.find((link) => pageOf(link) === recall("last").page);
  for (const line of document.querySelectorAll(".continue")) {
    line.hidden = line.lang !== last?.closest("[lang]").lang;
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

function chooseEdition(edition) {
  showEdition(document.body, edition);
  dispatchEvent(new Event("edition"));
}
document.body.classList.add("chooses");
watchEdition(document.body, (edition) => (keep("edition", { edition }), chooseEdition(edition)));

function arrive() {
  const { edition } = recall("edition");
  const isNew = [1, 2, 3].includes(edition) && String(edition) !== document.body.dataset.edition;
  if (isNew && document.querySelector(".ninthage-edition")) chooseEdition(edition);
  if (PAGE) keep("last", { page: PAGE });
  showProgress();
}
arrive();
addEventListener("pageshow", arrive); // Back shows a page without running it again


// The switch at the top of a lesson, and the text that follows it. navigation.py makes the switch.

/** Shows the text of one edition under `root`, and marks that edition's button. */
function showEdition(root, edition) {
  root.dataset.edition = edition;
  for (const button of root.querySelectorAll(".ninthage-edition button")) {
    button.setAttribute("aria-pressed", button.value === String(edition));
  }
}

/** Calls `choose` with the edition that the reader presses, if it is not the one on show. */
function watchEdition(root, choose) {
  // A viewer without our script has the later editions' text folded. Here the style sheet picks what is seen.
  const unfold = () => root.querySelectorAll("details.ninthage-only:not([open])").forEach((each) => (each.open = true));
  new MutationObserver(unfold).observe(root, { childList: true, subtree: true });
  unfold();
  root.addEventListener("click", ({ target }) => {
    if (target.matches(".ninthage-edition button") && target.value !== root.dataset.edition) choose(Number(target.value));
  });
}

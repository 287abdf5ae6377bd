// What makes the free table handle like a board editor: its keys, its fields, and opening a file.

const LARGEST_FILE = 1_000_001; // bytes. Python refuses a file this large, and a much larger one would cut the connection.

/** Python's answer to one field may arrive while the next is being typed. It must then not disturb that typing. */
function guardField(input) {
  const { get, set } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
  input.settled = input.value;
  Object.defineProperty(input, "value", {
    get,
    set(value) {
      input.settled = value;
      if (input.isBeingTyped) return;
      set.call(input, value);
      if (input.isWhole && document.activeElement === input) input.select();
    },
  });
  input.addEventListener("input", () => Object.assign(input, { isBeingTyped: true, isWhole: false }));
  input.addEventListener("change", () => Object.assign(input, { isBeingTyped: false, settled: input.value }), true);
  input.addEventListener("blur", () => (input.isBeingTyped = false));
  // The first click selects the whole value, and a second puts the caret in it.
  input.addEventListener("click", () => {
    input.isWhole &&= !input.wasClicked;
    input.wasClicked = true;
    setTimeout(() => input.isWhole && input.select());
  });
  input.addEventListener("keydown", ({ key, defaultPrevented }) => {
    if (input.isWhole && key.length === 1) input.select();
    else if (/Arrow|Home|End/.test(key) && !defaultPrevented) input.isWhole = false;
  });
}

function mendEditor(box, model) {
  const control = (name) => box.querySelector(`.ninthage-control-${name}`);
  const selected = () => model.get("frame").grips.find((grip) => grip.selected)?.name;

  box.addEventListener("focusin", ({ target }) => {
    if (!target.matches("input")) return;
    if (!Object.hasOwn(target, "value")) guardField(target);
    Object.assign(target, { isWhole: true, wasClicked: false });
  });

  // A finger does not take the focus from a field. So end the typing, before anything else can be selected.
  const endTyping = ({ target }) => document.activeElement.matches("input") && target !== document.activeElement && document.activeElement.blur();
  box.addEventListener("pointerdown", endTyping, true);

  const chooser = Object.assign(document.createElement("input"), { type: "file", accept: ".toml" });
  chooser.onchange = async () => {
    const [file] = chooser.files;
    model.send({ file: file.name }, undefined, [await file.slice(0, LARGEST_FILE).arrayBuffer()]);
    chooser.value = ""; // The same file can then be opened again.
  };

  // A new thing is ready for its name, as soon as that field is on show.
  function askForName(tries = 120) {
    const name = control("name").querySelector("input");
    name.focus();
    if (document.activeElement === name) name.select();
    else if (tries) requestAnimationFrame(() => askForName(tries - 1));
  }
  box.addEventListener("click", ({ target }) => {
    if (target.closest(".ninthage-control-open")) chooser.click();
    if (target.closest(".ninthage-control-add_unit, .ninthage-control-add_terrain, .ninthage-control-copy")) askForName();
  });

  function onKey(event) {
    const { target, key } = event;
    if (!box.isConnected || box.closest("[inert]") || box.inert || !(box.contains(target) || target === document.body)) return;
    const isCommand = event.ctrlKey || event.metaKey;
    const isField = target.matches("input, select, .lm-TabBar-tab");
    const isNewName = target.isWhole && target.closest(".ninthage-control-name");
    const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : event.code.replace("Key", ""); // in any keyboard layout
    if (isCommand && "ZY".includes(letter) && letter && !target.isBeingTyped) {
      control(letter === "Y" || event.shiftKey ? "redo" : "undo").click();
    } else if ((key === "Delete" || key === "Backspace") && !isField) {
      control("remove").click();
    } else if (key === "Escape" && target.isBeingTyped) {
      Object.assign(target, { isBeingTyped: false, isWhole: true, value: target.settled });
    } else if (key === "Escape") {
      box.focus({ preventScroll: true });
      model.send({ grip: "table", nudge: [0, 0] });
    } else if (nudgeOf(event) && selected() && (!isField || isNewName) && !target.matches(".ninthage-grip[data-kind=move]")) {
      model.send({ grip: selected(), nudge: nudgeOf(event) });
    } else if (key === "Enter" && target.closest(".ninthage-control-name")) {
      target.isWhole = true; // The name is done, so the arrow keys move the thing again.
      return;
    } else return;
    event.preventDefault();
  }
  document.addEventListener("keydown", onKey, true);

  // Python sizes the labels by the picture's width, and looks then for what another tab may have kept.
  const report = () => document.hidden || model.send({ pixels: box.querySelector(".ninthage-stage").clientWidth });
  let timer;
  new ResizeObserver(() => (clearTimeout(timer), (timer = setTimeout(report, 100)))).observe(box.querySelector(".ninthage-stage"));
  document.addEventListener("visibilitychange", report);
}

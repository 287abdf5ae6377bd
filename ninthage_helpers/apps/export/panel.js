// The controls of a recorded explorer or drill. They carry ipywidgets' class names, so that screen.css gives them the app's look.

function element(tag, className, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, ...properties }));
}

const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_field, key) => values[key]);

function nearestIndex(values, wanted) {
  const gaps = values.map((value) => Math.abs(value - wanted));
  return values.includes(wanted) ? values.indexOf(wanted) : gaps.indexOf(Math.min(...gaps));
}

// Each maker builds one kind of control in `row`, and returns the function that brings it into line with a frame.
// `player` has words, set(name, value), press(control), and values(name): those that were recorded.

/** A browser moves a slider as soon as a finger lands on it. This waits to see that it is no swipe to scroll. */
function onSlide(input, slid) {
  let touch = null;
  function accept() {
    const index = touch?.index;
    touch = null;
    if (index !== undefined) slid(index);
  }
  input.onpointerdown = (down) => (touch = down.pointerType === "touch" ? { down, before: input.value } : null);
  input.onpointermove = ({ clientX, clientY }) => {
    if (touch && Math.abs(clientX - touch.down.clientX) > 8 + Math.abs(clientY - touch.down.clientY)) accept();
  };
  input.onpointercancel = () => touch && (touch.isSwipe = true);
  input.onpointerup = accept;
  input.onkeydown = () => (touch = null);
  input.oninput = () => {
    if (!touch) return slid(input.valueAsNumber);
    [touch.index, input.value] = [touch.isSwipe ? undefined : input.valueAsNumber, touch.before];
  };
}

function makeSlider(row, { name, options }, player) {
  row.classList.add("widget-hslider", "widget-slider");
  const label = element("label", "widget-label", row);
  const readout = element("div", "widget-readout", row, { contentEditable: "true" });
  const input = element("input", "slider-container", row, { type: "range", min: 0 });
  const snapped = element("div", "ninthage-snapped", row, { role: "status" });
  let values = [];
  let shown = "";
  onSlide(input, (index) => player.set(name, values[index]));
  readout.onblur = () => {
    const text = readout.textContent;
    if (text === shown) return;
    const typed = options ? options.find(([title]) => title === text)?.[1] : parseFloat(text.replace(",", "."));
    readout.textContent = shown;
    if (options ? values.includes(typed) : !Number.isNaN(typed)) player.set(name, values[nearestIndex(values, typed)]);
    if (!values.includes(typed)) snapped.textContent = fill(player.words.snapped, { value: shown });
  };
  readout.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    readout.onblur();
  };
  return (control) => {
    values = player.values(name).filter((value) => control.options || (value >= control.least && value <= control.most));
    shown = control.options?.find(([, value]) => value === control.value)[0] ?? String(control.value).replace(".", player.words.decimal);
    [label.textContent, snapped.textContent] = [control.title, ""];
    Object.assign(readout, { textContent: shown, hidden: control.readout === false });
    Object.assign(input, { max: values.length - 1, disabled: control.disabled || values.length < 2 });
    input.value = nearestIndex(values, control.value);
    input.setAttribute("aria-label", control.title);
    input.setAttribute("aria-valuetext", shown);
  };
}

function makeSwitch(row, { name, title, options }, player) {
  element("span", "widget-label", row, { textContent: title });
  const recorded = options.filter(([, value]) => player.values(name).includes(value));
  const buttons = recorded.map(([text, value]) =>
    element("button", "widget-toggle-button", row, { textContent: text, onclick: () => player.set(name, value) }),
  );
  return (control) =>
    buttons.forEach((button, n) => {
      button.setAttribute("aria-pressed", button.classList.toggle("mod-active", recorded[n][1] === control.value));
    });
}

function makeButton(row, button, player) {
  row.classList.add("widget-button");
  row.onclick = () => player.press(button);
  return ({ title, disabled, tone, hidden }) => {
    Object.assign(row, { textContent: title, hidden, disabled });
    for (const each of ["primary", "success", "danger"]) row.classList.toggle(`mod-${each}`, each === tone);
  };
}

function makePlay(row, play, player) {
  row.classList.add("widget-play");
  const [start, stop] = ["▶", "■"].map((sign) => element("button", "jupyter-button", row, { textContent: sign }));
  let timer = null;
  function run(isOn) {
    clearInterval(timer);
    timer = isOn ? setInterval(() => player.press(play), 1200) : null;
    start.textContent = isOn ? "❚❚" : "▶";
  }
  start.onclick = () => run(!timer);
  stop.onclick = () => (run(false), player.set(play.slider, 1));
  return ({ value, most }) => value === most && run(false);
}

function makeText(row) {
  row.classList.add("widget-html");
  const content = element("div", "widget-html-content", row);
  return ({ text, lessons }) => {
    content.textContent = text;
    lessons.forEach(([title, stem], n) => {
      if (n) content.append("; ");
      const isThere = document.querySelector(`.ninthage-top a[href="${stem}.html"]`);
      const target = store ? "" : "_blank"; // with nothing remembered, leaving would lose the result
      element("a", "", content, { textContent: title, ...(isThere && { href: `${stem}.html`, target }) });
    });
  };
}

function makePanel(box, controls, player) {
  const panel = element("div", "ninthage-controls", box);
  const followers = controls.map((control) => {
    const row = element(control.kind === "Button" ? "button" : "div", control.classes.join(" "), panel);
    const makers = { Slider: makeSlider, Choice: control.as_buttons ? makeSwitch : makeSlider, Button: makeButton, Play: makePlay, Text: makeText };
    return makers[control.kind](row, control, player);
  });
  return (now) => followers.forEach((follow, n) => follow(now[n]));
}


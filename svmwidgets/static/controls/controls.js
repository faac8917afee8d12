/** @import { Send } from "../events.js" */
import { html, setChildren, setText, shortNumber } from "../dom.js";

/**
 * A control as `publish/live.py` describes it. Only a slider has stops, and only a choice options.
 * @typedef {{kind: "slider" | "choice" | "switch" | "textbox" | "button", name: string,
 *   label: string, hint: string, zone: string, columns: number, advised: boolean,
 *   enabled: boolean, value: any, stops: number[],
 *   place: number, playable: boolean, options: [string, string][], buttons: boolean,
 *   values: any[], text: string, texts?: string[], characters: number}} Control
 * @typedef {{element: HTMLElement, show: (control: Control) => void, stop?: () => void}} Widget
 */

const PLAY_MILLISECONDS = 350;
const SIDEWAYS_PIXELS = 16;
const ZONES = ["main", "tools", "actions", "folded"];

/** @param {string} text */
const labelOf = (text) => html("span", { class: "svmw-label" }, text);

/**
 * Returns how to show a text in the box, which waits while the user is typing there.
 * @param {HTMLInputElement} box
 * @param {(text: string) => void} entered
 */
function typingInto(box, entered) {
  let isTyping = false;
  let shown = "";
  const revert = () => {
    if (isTyping) box.value = shown;
    isTyping = false;
  };
  box.addEventListener("input", () => {
    isTyping = true;
  });
  box.addEventListener("change", () => {
    isTyping = false;
    entered(box.value);
  });
  box.addEventListener("blur", revert);
  box.addEventListener("keydown", ({ key }) => key === "Escape" && revert());
  return (/** @type {string} */ text, characters = text.length) => {
    shown = text;
    box.style.setProperty("--svmw-characters", `${characters}`);
    if (!isTyping && box.value !== text) box.value = text;
  };
}

/**
 * A browser moves a slider to where a finger lands, even if that goes on to scroll the page.
 * @param {HTMLInputElement} range @param {() => void} moved
 */
function onDeliberateInput(range, moved) {
  /** A touch that may yet be a swipe. @type {{x: number, value: string} | null} */
  let doubted = null;
  const believe = () => {
    const hasMoved = doubted && doubted.value !== range.value;
    doubted = null;
    if (hasMoved) moved();
  };
  range.addEventListener("pointerdown", ({ pointerType, clientX }) => {
    doubted = pointerType === "touch" ? { x: clientX, value: range.value } : null;
  });
  range.addEventListener("pointermove", ({ clientX }) => {
    if (doubted && Math.abs(clientX - doubted.x) > SIDEWAYS_PIXELS) believe();
  });
  range.addEventListener("pointerup", believe);
  range.addEventListener("pointercancel", () => {
    if (doubted) range.value = doubted.value;
    doubted = null;
  });
  range.addEventListener("input", () => doubted || moved());
}

/** @param {HTMLInputElement} range @param {() => void} moved */
function playButton(range, moved) {
  const button = html("button", { type: "button" }, "Play");
  let timer = 0;
  const stop = () => {
    clearInterval(timer);
    timer = 0;
    setText(button, "Play");
  };
  button.addEventListener("click", () => {
    if (timer) return stop();
    if (range.value === range.max) range.value = "0";
    moved();
    setText(button, "Pause");
    timer = setInterval(() => {
      if (range.value === range.max || !range.isConnected) return stop();
      range.stepUp();
      moved();
    }, PLAY_MILLISECONDS);
  });
  return { button, stop };
}

/** @param {Control} control @param {Send} send @param {boolean} canType @returns {Widget} */
function sliderWidget({ name, label, playable }, send, canType) {
  /** @type {number[]} */
  let stops = [];
  const range = html("input", { type: "range", name, min: 0, step: 1 });
  const box = html("input", { class: "svmw-number", "aria-label": `Value of ${label}` });
  const readout = html("span", { class: "svmw-number", "aria-hidden": "true" });
  const moved = () => send({ type: "set", name, value: stops[range.valueAsNumber] });
  onDeliberateInput(range, moved);
  const showText = typingInto(box, (value) => send({ type: "typed", name, value }));
  const track = html("label", {}, labelOf(label), range);
  const element = html("span", {}, track, canType ? box : readout);
  const player = playable ? playButton(range, moved) : null;
  if (player) element.append(player.button);
  /** @param {Control} control */
  const show = (control) => {
    stops = control.stops;
    Object.assign(range, { max: stops.length - 1, value: control.place });
    range.disabled = box.disabled = !control.enabled;
    const short = shortNumber(Number(control.text));
    range.setAttribute("aria-valuetext", canType ? control.text : short);
    showText(control.text, control.characters);
    setText(readout, short);
  };
  return { element, show, stop: player?.stop };
}

/** @param {Control} control @param {Send} send @returns {Widget} */
function choiceWidget({ name, label, options, buttons }, send) {
  if (buttons) {
    const all = options.map(([value, text]) => {
      const button = html("button", { type: "button", value }, text);
      button.addEventListener("click", () => send({ type: "set", name, value }));
      return button;
    });
    const segments = html("span", { class: "svmw-segments" }, ...all);
    const element = html("span", { role: "group", "aria-label": label }, labelOf(label), segments);
    /** @param {Control} control */
    const show = ({ value }) => {
      for (const button of all) button.setAttribute("aria-pressed", `${button.value === value}`);
    };
    return { element, show };
  }
  const menu = html(
    "select",
    { name },
    ...options.map(([value, text]) => html("option", { value }, text)),
  );
  menu.addEventListener("change", () => send({ type: "set", name, value: menu.value }));
  return {
    element: html("label", {}, labelOf(label), menu),
    show: ({ value, enabled }) => Object.assign(menu, { value, disabled: !enabled }),
  };
}

/** @param {Control} control @param {Send} send @param {boolean} canType @returns {Widget} */
function widgetFor(control, send, canType) {
  const { kind, name, label } = control;
  if (kind === "slider") return sliderWidget(control, send, canType);
  if (kind === "choice") return choiceWidget(control, send);
  if (kind === "button") {
    const element = html("button", { type: "button" }, label);
    element.addEventListener("click", () => send({ type: "click", name }));
    return { element, show: ({ enabled }) => Object.assign(element, { disabled: !enabled }) };
  }
  if (kind === "switch") {
    const box = html("input", { type: "checkbox", name });
    box.addEventListener("change", () => send({ type: "set", name, value: box.checked }));
    return {
      element: html("label", {}, box, label),
      show: ({ value, enabled }) => Object.assign(box, { checked: value, disabled: !enabled }),
    };
  }
  const text = html("input", { name, class: "svmw-text", spellcheck: "false" });
  const showText = typingInto(text, (value) => send({ type: "set", name, value }));
  const element = html("label", {}, labelOf(label), text);
  return { element, show: ({ value }) => showText(value) };
}

/** Native controls, in a box for each zone, which `layout.css` arranges. */
export class Controls {
  /**
   * @param {Send} send @param {boolean} canType
   * @param {{zone: string, element: HTMLElement} | null} files
   */
  constructor(send, canType, files) {
    this.send = send;
    this.canType = canType;
    this.files = files;
    /** @type {Map<string, Widget>} */
    this.widgets = new Map();
    this.rows = ZONES.map((zone) => html("div", { class: `svmw-row svmw-zone-${zone}` }));
    this.element = html("div", { class: "svmw-controls" }, ...this.rows);
  }

  stopPlaying() {
    for (const widget of this.widgets.values()) widget.stop?.();
  }

  /** @param {Control[]} controls @param {string[]} busy names of those to leave as they are */
  show(controls, busy = []) {
    const earlier = this.widgets;
    this.widgets = new Map();
    const placed = controls.map((control) => {
      const { kind, name, label, options, zone, columns } = control;
      const key = JSON.stringify([kind, name, label, options]);
      const widget = earlier.get(key) ?? widgetFor(control, this.send, this.canType);
      widget.element.className = `svmw-${kind} svmw-control-${name} svmw-columns-${columns}`;
      widget.element.classList.toggle("svmw-advised", control.advised);
      widget.element.title = control.hint;
      if (!earlier.has(key) || !busy.includes(name)) widget.show(control);
      this.widgets.set(key, widget);
      return { zone, element: widget.element };
    });
    if (this.files) placed.push(this.files);
    for (const [index, row] of this.rows.entries()) {
      const own = placed.filter(({ zone }) => zone === ZONES[index]).map(({ element }) => element);
      setChildren(row, [...own, ...row.querySelectorAll(".svmw-panel-buttons")]);
    }
  }
}

/** @import { AnyModel } from "@anywidget/types" */
/** @import { Message, PanelEvent } from "./types.js" */
import { withEvent } from "./queue.js";
import { View } from "./view.js";

const KEPT_EVENTS = 64;

/**
 * Changes of a trait merge while one is in flight, which keeps a drag from falling behind. So the
 * trait lists every event not yet confirmed, numbered, and the kernel skips those it has seen.
 * @param {AnyModel} model
 */
function sender(model) {
  const client = Math.random().toString(36).slice(2);
  /** @type {(PanelEvent & {number: number})[]} */
  let events = [];
  let count = 0;
  /** @param {PanelEvent} event */
  return (event) => {
    const [seenClient, seen] = model.get("frame").seen ?? [];
    if (seenClient === client) events = events.filter(({ number }) => number > seen);
    events = withEvent(events, { ...event, number: ++count }).slice(-KEPT_EVENTS);
    model.set("events", { client, events });
    model.save_changes();
  };
}

/**
 * The stock sliders have no name for a screen reader, and would announce a stop's number.
 * @param {HTMLElement} el
 */
function nameControls(el) {
  for (const box of el.closest(".svmw-panel")?.querySelectorAll(".svmw-number input") ?? []) {
    const control = box.closest(".widget-hbox");
    const name = control?.querySelector(".widget-label")?.textContent ?? "";
    const handle = control?.querySelector(".noUi-handle");
    box.setAttribute("aria-label", `Value of ${name}`);
    handle?.setAttribute("aria-label", name);
    handle?.setAttribute("aria-valuetext", /** @type {HTMLInputElement} */ (box).value);
    for (const [index, button] of control?.querySelectorAll("button").entries() ?? []) {
      button.setAttribute("aria-label", ["Play or pause", "Stop", "Repeat"][index]);
    }
  }
}

/** @type {Map<string, (event: PanelEvent) => void>} */
const senders = new Map();

/** @param {{model: AnyModel, el: HTMLElement}} context */
function render({ model, el }) {
  // Views of one panel share a list, or their events could overwrite each other.
  const identity = model.get("identity");
  const send = senders.get(identity) ?? sender(model);
  senders.set(identity, send);
  const view = new View(send);
  /** @type {Message["parts"]} */
  let held = {};
  const draw = () => {
    /** @type {Message} */
    const frame = model.get("frame");
    // The model is made whole again, for a later view of it and for saved widget state.
    for (const key of frame.keys) if (key in held) frame.parts[key] ??= held[key];
    held = frame.parts;
    view.receive(frame).then(() => setTimeout(nameControls, 100, el));
  };
  /** @param {{share: number, text: string}} progress */
  const showProgress = (progress) => view.showProgress(progress);
  model.on("change:frame", draw);
  model.on("msg:custom", showProgress);
  el.append(view.element);
  draw();
  return () => {
    model.off("change:frame", draw);
    model.off("msg:custom", showProgress);
    senders.delete(identity);
    view.dispose();
  };
}

export default { render };

/** @import { AnyModel } from "@anywidget/types" */
/** @import { Message } from "./types.js" */
import { keepPlainKeys } from "./dom.js";
import { nameControls, protectTyping, toolOnShow } from "./notebook-controls.js";
import { Sender } from "./notebook-events.js";
import { hearAfterLateStart, stillHider, watchKernel } from "./notebook-life.js";
import { View } from "./view.js";

const FIRST_VIEW_MILLISECONDS = 3000;

/** Views of one panel share one, or their events could overwrite each other. @type {Map<string, Sender>} */
const senders = new Map();

/** @param {{model: AnyModel}} context */
function initialize({ model }) {
  const identity = model.get("identity");
  hearAfterLateStart(model);
  // The still picture must not flash up while the first view is on its way.
  const hider = document.head.appendChild(stillHider(model));
  setTimeout(() => hider.remove(), FIRST_VIEW_MILLISECONDS);
  return () => {
    senders.delete(identity);
    for (const still of document.querySelectorAll(`.svmw-still-${identity}`)) still.remove();
  };
}

/** @param {{model: AnyModel, el: HTMLElement}} context */
function render({ model, el }) {
  const sender = senders.get(model.get("identity")) ?? new Sender(model);
  senders.set(model.get("identity"), sender);
  const panel = () => el.closest(".svmw-panel");
  const view = new View((event) => sender.send({ ...event, tool: toolOnShow(panel()) }));
  /** @type {Message["parts"]} */
  let held = {};
  const draw = () => {
    /** @type {Message} */
    const frame = model.get("frame");
    // The model is made whole again, for a later view of it and for saved widget state.
    for (const key of frame.keys) if (key in held) frame.parts[key] ??= held[key];
    held = frame.parts;
    view.receive(frame).then(() => setTimeout(() => nameControls(panel()), 100));
  };
  /** @param {{share: number, text: string}} progress */
  const showProgress = (progress) => view.showProgress(progress);
  /** @param {Event} event */
  const noteTyping = ({ target }) => {
    const isBox = target instanceof HTMLInputElement && target.type === "text";
    if (isBox && panel()?.contains(target)) protectTyping(target);
  };
  model.on("change:frame", draw);
  model.on("msg:custom", showProgress);
  el.append(view.element, stillHider(model));
  const ended = new AbortController();
  const { signal } = ended;
  addEventListener("input", noteTyping, { capture: true, signal });
  keepPlainKeys(panel, signal);
  sender.flushOnLeaving(signal);
  watchKernel(model, el, signal);
  draw();
  return () => {
    model.off("change:frame", draw);
    model.off("msg:custom", showProgress);
    ended.abort();
    view.dispose();
  };
}

export default { initialize, render };

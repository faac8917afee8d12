/** @import { AnyModel } from "@anywidget/types" */
import { keepPlainKeys } from "../../dom.js";
import { connect } from "../host.js";
import { Surround } from "../surround.js";
import { NotebookHost } from "./host.js";
import { hearAfterLateStart, stillHider, watchKernel } from "./lifetime.js";
import { nameControls, protectTyping, reachEnd, toolOnShow } from "./stock-controls.js";

const FIRST_VIEW_MILLISECONDS = 3000;

/** Views of one panel share one, or their events could overwrite each other. @type {Map<string, NotebookHost>} */
const hosts = new Map();

/** @param {{model: AnyModel}} context */
function initialize({ model }) {
  const identity = model.get("identity");
  hosts.set(identity, new NotebookHost(model)); // a view's own `model` goes deaf with that view
  hearAfterLateStart(model);
  // The still picture must not flash up while the first view is on its way.
  const hider = document.head.appendChild(stillHider(model));
  setTimeout(() => hider.remove(), FIRST_VIEW_MILLISECONDS);
  return () => {
    hosts.delete(identity);
    for (const still of document.querySelectorAll(`.svmw-still-${identity}`)) still.remove();
  };
}

/** @param {{model: AnyModel, el: HTMLElement}} context */
function render({ model, el }) {
  const host = /** @type {NotebookHost} */ (hosts.get(model.get("identity")));
  const panel = () => el.closest(".svmw-panel");
  const ended = new AbortController();
  const { signal } = ended;
  el.append(stillHider(model));
  el.classList.add("svmw-holder");
  const surround = new Surround(el, panel, signal);
  const finishControls = () => {
    nameControls(panel());
    if (!signal.aborted) surround.arrange();
  };
  connect(host, el, signal, () => setTimeout(finishControls, 100)); // they change after the frame
  /** @param {Event} event */
  const noteInput = (event) => {
    const target = event.target instanceof Element ? event.target : null;
    const isBox = target instanceof HTMLInputElement && target.type === "text";
    if (event.type === "input" && isBox && panel()?.contains(target)) protectTyping(target);
    if (event instanceof KeyboardEvent && panel()?.contains(target)) reachEnd(event);
    if (el.contains(target)) host.tool = () => toolOnShow(panel());
    // Whatever waits is sent as soon as the user turns from a plot to anything else.
    if (!target?.closest(".svmw-area") || ("key" in event && event.key === "Enter")) host.flush();
  };
  for (const type of ["pointerdown", "keydown", "click", "input", "change"]) {
    addEventListener(type, noteInput, { capture: true, signal });
  }
  keepPlainKeys(panel, signal);
  watchKernel(model, el, signal);
  return () => ended.abort();
}

export default { initialize, render };

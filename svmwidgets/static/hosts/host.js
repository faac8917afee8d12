/** @import { Control, Controls } from "../controls/controls.js" */
/** @import { Send } from "../events.js" */
/** @import { Frame, Progress } from "../view/types.js" */
import { View } from "../view/view.js";

/**
 * Where a panel's frames come from. It passes events in and updates out, and draws nothing.
 * @typedef {object} Host
 * @property {boolean} isLive whether it takes gestures and typed values, or only offered values
 * @property {Send} send
 * @property {number} count of the events sent. A frame's `seen` says how many of them it answers
 * @property {(report: Report, signal: AbortSignal) => void} subscribe reports the present frame,
 *   and then each change until the signal aborts
 */

/**
 * Only what has changed. `busy` names the controls that have moved on since `controls` was made.
 * @typedef {{frame?: Frame, progress?: Progress, controls?: Control[], busy?: string[],
 *   status?: string, isStale?: boolean, link?: string, file?: [string, BufferSource],
 *   taskProgress?: any}} Update
 * @typedef {(update: Update) => void} Report
 */

/**
 * Shows a host at the start of `parent` until the signal aborts. A notebook has its own controls.
 * @param {Host} host @param {Element} parent @param {AbortSignal} signal
 * @param {Report} onUpdate for whatever surrounds the view
 * @param {(send: Send) => Controls} [makeControls]
 */
export function connect(host, parent, signal, onUpdate, makeControls) {
  /** @param {import("../events.js").PanelEvent} event */
  const send = (event) => {
    const action = event.type === "click" ? event.name : event.type;
    if (["reset", "undo", "upload", "task"].includes(action)) controls?.stopPlaying();
    host.send(event);
    return host.count;
  };
  const view = new View(send, host.isLive, signal);
  const controls = makeControls?.(send);
  parent.prepend(controls?.element ?? "", view.element);
  host.subscribe((update) => {
    if (signal.aborted) return;
    if (update.controls) controls?.show(update.controls, update.busy);
    if (update.frame) view.show(update.frame);
    if (update.progress) view.showProgress(update.progress);
    if ("isStale" in update) view.element.toggleAttribute("data-stale", update.isStale);
    onUpdate(update);
  }, signal);
}

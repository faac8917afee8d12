/**
 * What a person did, as `studies/base/events.py` and `publish/live.py` read it.
 *
 * @typedef {{group: string, id: number, identity?: number, origin?: string}} Naming
 * @typedef {{type: "press", x?: number, y?: number}
 *   | {type: "tap" | "drag", x: number, y: number}
 *   | {type: "orbit", azimuth: number, elevation: number}
 *   | {type: "select" | "flip" | "delete"}
 *   | Click} Action
 * @typedef {Action & Partial<Naming> & {plot: string, gesture?: string, axes?: string}} Gesture
 * @typedef {{type: "click", name: string}} Click
 * @typedef {{type: "look", at: number[] | null, subject: string}} Looking
 * @typedef {{type: "task", action: string, index: number, value?: number | string | number[]}} OnTask
 * @typedef {Gesture | Click | Looking | OnTask
 *   | {type: "tasks", value: {seed: string | null, progress: object | null}}
 *   | {type: "set", name: string, value: number | string | boolean}
 *   | {type: "typed", name: string, value: string}
 *   | {type: "upload", name: string, bytes: Uint8Array, is_test: boolean}
 *   | {type: "open" | "save", value: string}
 *   | {type: "link" | "details" | "resend"}} PanelEvent
 * @typedef {(event: PanelEvent) => void} Send
 */

const CONTINUOUS = ["drag", "orbit", "look", "set"];

/**
 * Add an event to a queue. A movement gives absolute values, so it replaces its own last step.
 * @template {{type: string, gesture?: string, name?: string}} E
 * @param {E[]} events @param {E} event
 */
export function withEvent(events, event) {
  const last = events.at(-1);
  const isSame = last?.type === event.type && last.gesture === event.gesture;
  const continues = isSame && last.name === event.name && CONTINUOUS.includes(event.type);
  return [...(continues ? events.slice(0, -1) : events), event];
}

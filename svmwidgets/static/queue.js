/** @import { PanelEvent } from "./types.js" */

const CONTINUOUS = ["drag", "orbit", "set"];

/**
 * Add an event. A movement gives absolute values, so it replaces its own last step.
 * @template {PanelEvent} E
 * @param {E[]} events
 * @param {E} event
 */
export function withEvent(events, event) {
  const last = events.at(-1);
  const continues =
    CONTINUOUS.includes(event.type) &&
    ["type", "gesture", "name"].every((field) => last?.[field] === event[field]);
  return [...(continues ? events.slice(0, -1) : events), event];
}

/** @import { AnyModel } from "@anywidget/types" */
/** @import { PanelEvent } from "./types.js" */
import { withEvent } from "./queue.js";

const MOST_WAITING = 64;

/**
 * Takes a drawing's events to the kernel, each once and in order.
 *
 * Changes of a trait merge while one is in flight, which keeps a drag from falling behind. So the
 * trait lists every event not yet confirmed, numbered, and the kernel skips those it has seen.
 */
export class Sender {
  /** @param {AnyModel} model */
  constructor(model) {
    this.model = model;
    this.client = Math.random().toString(36).slice(2);
    /** @type {(PanelEvent & {number: number})[]} */
    this.events = [];
    this.count = 0;
  }

  unconfirmed() {
    const [client, seen] = this.model.get("frame").seen ?? [];
    return this.events.filter(({ number }) => client !== this.client || number > seen);
  }

  /** @param {PanelEvent} event */
  send(event) {
    if (this.unconfirmed().length >= MOST_WAITING) this.flush();
    this.events = withEvent(this.unconfirmed(), { ...event, number: ++this.count });
    this.model.set("events", { client: this.client, events: this.events });
    this.model.save_changes();
  }

  /** A custom message leaves at once, so that Undo or a cell cannot overtake a waiting edit. */
  flush() {
    const events = this.unconfirmed();
    if (events.length) this.model.send({ client: this.client, events });
    this.events = [];
  }

  /** Flush whenever the user turns from a plot to anything else. @param {AbortSignal} signal */
  flushOnLeaving(signal) {
    /** @param {Event} event */
    const flush = (event) => {
      const inPlot = event.target instanceof Element && event.target.closest(".svmw-area");
      if (!inPlot || (event instanceof KeyboardEvent && event.key === "Enter")) this.flush();
    };
    for (const type of ["pointerdown", "keydown", "click", "change"]) {
      addEventListener(type, flush, { capture: true, signal });
    }
  }
}

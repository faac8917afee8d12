/** @import { AnyModel } from "@anywidget/types" */
/** @import { PanelEvent } from "../../events.js" */
/** @import { Message, Progress } from "../../view/types.js" */
/** @import { Host, Report } from "../host.js" */
import { randomName } from "../../dom.js";
import { withEvent } from "../../events.js";
import { frameDecoder } from "../../view/wire.js";
import { Refiner } from "./refiner.js";

const MOST_WAITING = 64;

/**
 * A panel that a kernel drives, through `widgets/drawing.py`. Its views share one host.
 *
 * Changes of a trait merge while one is in flight, which keeps a drag from falling behind. So the
 * trait lists every event not yet confirmed, numbered, and the kernel skips those it has seen.
 * @implements {Host}
 */
export class NotebookHost {
  isLive = true;
  client = randomName();
  /** @type {(PanelEvent & {number: number, tool: string})[]} */
  events = [];
  count = 0;
  seen = 0;
  /** The label of the tool on show, which the kernel may not know yet. */
  tool = () => "";

  /** @param {AnyModel} model */
  constructor(model) {
    this.model = model;
    this.refiner = new Refiner(model);
  }

  /** @param {Report} report @param {AbortSignal} signal */
  subscribe(report, signal) {
    this.refiner.addView(signal);
    const decode = frameDecoder((event) => this.send(event));
    /** @type {Message["parts"]} */
    let held = {};
    const onFrame = async () => {
      /** @type {Message} */
      const message = this.model.get("frame");
      // The model is made whole again, for a later view of it and for saved widget state.
      for (const key of message.keys) if (key in held) message.parts[key] ??= held[key];
      held = message.parts;
      const [client, seen] = this.model.get("frame").seen ?? [];
      if (client === this.client) this.seen = seen;
      report({ frame: await decode({ ...message, seen: this.seen }) });
    };
    const onProgress = (/** @type {Progress} */ progress) =>
      "share" in progress && report({ progress });
    this.model.on("change:frame", onFrame);
    this.model.on("msg:custom", onProgress);
    signal.addEventListener("abort", () => {
      this.model.off("change:frame", onFrame);
      this.model.off("msg:custom", onProgress);
    });
    onFrame();
  }

  /** @param {PanelEvent} event */
  send(event) {
    if (this.unconfirmed().length >= MOST_WAITING) this.flush();
    const numbered = { ...event, tool: this.tool(), number: ++this.count };
    this.events = withEvent(this.unconfirmed(), numbered);
    this.post();
  }

  post() {
    this.model.set("events", { client: this.client, events: this.events });
    this.model.save_changes();
  }

  unconfirmed() {
    return this.events.filter(({ number }) => number > this.seen);
  }

  /** A custom message leaves at once, so that Undo or a cell cannot overtake a waiting edit. */
  flush() {
    const events = this.unconfirmed();
    if (events.length) this.model.send({ client: this.client, events });
    this.events = [];
  }
}

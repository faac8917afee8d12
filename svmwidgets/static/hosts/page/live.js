/** @import { PanelEvent } from "../../events.js" */
/** @import { Host, Report, Update } from "../host.js" */
/** @import { LiveOptions } from "./runtime.js" */
import { randomName } from "../../dom.js";
import { withEvent } from "../../events.js";
import { frameDecoder, unpack } from "../../view/wire.js";
import { sharedRuntime } from "./runtime.js";

const TOO_LARGE = "This data is too large for a link. Save the state to keep it.";

/**
 * A panel that `publish/live.py` drives. One request is in flight; later events are merged.
 * @implements {Host}
 */
export class LiveHost {
  isLive = true;
  id = randomName();
  /** @type {PanelEvent[]} */
  waiting = [];
  count = 0;
  isBusy = false;
  isInterim = false;
  decode = frameDecoder((event) => this.send(event));
  /** @type {Update} */
  opening = {};
  /** @type {Report} */
  report = () => {};

  /** @param {LiveOptions} options */
  constructor(options) {
    this.options = options;
  }

  /** @param {() => PanelEvent[]} firstEvents asked for once Python is ready */
  async start(firstEvents) {
    const runtime = await sharedRuntime(this.options);
    const { state, detector } = this.options;
    await runtime.ask({ panel: this.id, state, detector, events: "[]" });
    this.opening = await this.ask(firstEvents());
  }

  /** @param {Report} report */
  subscribe(report) {
    this.report = report;
    report(this.opening);
    this.work();
  }

  /** @param {PanelEvent} event */
  send(event) {
    this.count++;
    this.waiting = withEvent(this.waiting, event);
    this.work();
  }

  /** A request with no event refines an interim frame a little, so a newer move goes first. */
  async work() {
    if (this.isBusy) return;
    this.isBusy = true;
    while (this.waiting.length || this.isInterim) {
      this.isInterim = false;
      // A request carries at most one file.
      const through = this.waiting.findIndex(({ type }) => type === "upload") + 1;
      try {
        this.report(await this.ask(this.waiting.splice(0, through || this.waiting.length)));
      } catch (error) {
        const status = `The picture could not be updated (${error}). Try another setting, or reload.`;
        this.report({ status, isStale: true });
      }
    }
    this.isBusy = false;
  }

  /** @param {PanelEvent[]} events @returns {Promise<Update>} */
  async ask(events) {
    const seen = this.waiting.length ? 0 : this.count;
    const runtime = await sharedRuntime(this.options);
    const upload = events.find((event) => event.type === "upload")?.bytes;
    const text = JSON.stringify(events.map((event) => ({ ...event, bytes: undefined })));
    const reply = unpack(await runtime.ask({ panel: this.id, events: text, upload }, this.report));
    this.isInterim = reply.isInterim;
    const update = reply.link === null ? { ...reply, link: "", status: TOO_LARGE } : reply;
    if (!reply.frame) return update;
    const frame = await this.decode({ ...reply.frame, seen });
    const busy = this.waiting.flatMap((event) => ("name" in event ? [event.name] : []));
    return { ...update, frame, busy, status: reply.status ?? "", isStale: false };
  }
}

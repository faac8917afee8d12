/** @import { PanelEvent } from "../../events.js" */
/** @import { Host, Report, Update } from "../host.js" */
/** @import { Trouble } from "./effort.js" */
/** @import { LiveOptions } from "./runtime.js" */
/** @import { StatusLine } from "./status.js" */
import { randomName } from "../../dom.js";
import { withEvent } from "../../events.js";
import { frameDecoder, unpack } from "../../view/wire.js";
import { sharedRuntime } from "./runtime.js";

const TOO_LARGE = "This data is too large for a link. Save the state to keep it.";

/** @typedef {{module: string, file: string}} Need a library that a file is waiting for */

/** @param {string} file @param {Trouble | null} trouble */
function wordsOnReader(file, trouble) {
  if (!trouble) return `Fetching the reader for ${file}…`;
  if (!trouble.hasFailed) return `The reader for ${file} is still loading. ${trouble.cause}`;
  return `${file} is not open yet, since its reader could not load. ${trouble.cause}`;
}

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
  /** @type {Need | null} */
  need = null;
  /** @type {ReturnType<typeof sharedRuntime> | null} */
  started = null;

  /** @param {LiveOptions} options @param {StatusLine} status */
  constructor(options, status) {
    this.options = options;
    this.status = status;
  }

  /** The first use starts Python. */
  get runtime() {
    this.started ??= sharedRuntime(this.options);
    return this.started;
  }

  /** @param {(trouble: Trouble | null) => void} watcher is told how Python's start goes */
  async start(watcher) {
    await this.runtime.starting.watched(watcher);
    await this.runtime.ask({ type: "create", panel: this.id, state: this.options.state });
  }

  /** Prepares the first frame. @param {PanelEvent[]} events */
  async open(events) {
    this.opening = await this.ask(events);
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
    const upload = events.find((event) => event.type === "upload")?.bytes;
    const text = JSON.stringify(events.map((event) => ({ ...event, bytes: undefined })));
    const request = { type: "handle", panel: this.id, events: text, upload };
    const reply = unpack(await this.runtime.ask(request, this.report));
    if ("need" in reply) this.meet(reply.need);
    this.isInterim = reply.isInterim;
    const update = reply.link === null ? { ...reply, link: "", status: TOO_LARGE } : reply;
    if (!reply.frame) return update;
    const frame = await this.decode({ ...reply.frame, seen });
    const busy = this.waiting.flatMap((event) => ("name" in event ? [event.name] : []));
    return { ...update, frame, busy, status: reply.status ?? "", isStale: false };
  }

  /** The panel stays in use meanwhile, and Python keeps the file. @param {Need | null} need */
  async meet(need) {
    this.need = need;
    if (!need) return this.status.post("");
    const { module, file } = need;
    const carried = module === "chardet" ? this.options.detector : null;
    await this.runtime.reader(module, carried).watched((trouble) => {
      if (this.need === need) this.status.post(wordsOnReader(file, trouble), Boolean(trouble));
    });
    if (this.need === need) this.send({ type: "set", name: "fetched_reader", value: module });
  }
}

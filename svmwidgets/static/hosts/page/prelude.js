/** @import { PanelEvent } from "../../events.js" */
/** @import { Host, Report } from "../host.js" */
/** @import { RecordedHost } from "./recorded.js" */
import { withEvent } from "../../events.js";

/**
 * The recording, with a memory of what Python must repeat when it takes over.
 * @implements {Host}
 */
export class Prelude {
  isLive = false;
  /** A link that only Python can open. It stays in the address, whatever is moved meanwhile. */
  awaitedLink = "";
  /** Since that link was opened. @type {PanelEvent[]} */
  moves = [];
  /** Goes up with all that Python would have to be told. */
  changes = 0;

  /** @param {RecordedHost} recorded */
  constructor(recorded) {
    this.recorded = recorded;
    this.home = `${["at", ...recorded.places].join(".")}~${recorded.tasks?.index ?? 0}`;
  }

  get count() {
    return this.recorded.count;
  }

  /** @param {Report} report */
  subscribe(report) {
    this.recorded.subscribe(report);
  }

  /** @param {string} link */
  open(link) {
    this.awaitedLink = this.recorded.open(link || this.home) ? "" : link;
    this.moves = [];
    this.changes++;
  }

  /** @param {PanelEvent} event */
  send(event) {
    const leavesSetting = event.type === "task" && ["go", "clear"].includes(event.action);
    if (leavesSetting || event.type === "click") this.awaitedLink = "";
    if (["set", "orbit", "look"].includes(event.type)) this.moves = withEvent(this.moves, event);
    if (["set", "orbit", "look", "task", "click"].includes(event.type)) this.changes++;
    this.recorded.send(event);
  }

  /** From the panel's opening state to the one that the reader has asked for. @returns {PanelEvent[]} */
  events() {
    const value = this.awaitedLink;
    return [{ type: "open", value }, ...(value ? this.moves : this.recorded.events())];
  }
}

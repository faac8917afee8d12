/** @import { Control } from "../../controls/controls.js" */
/** @import { PanelEvent } from "../../events.js" */
/** @import { Host, Report } from "../host.js" */
import { unpack } from "../../view/wire.js";

/**
 * @typedef {{varied: Control[], frames: [string, string[]][], parts: Record<string, Uint8Array>}}
 *   Recording
 */

const DECODED_PARTS = 400;

/** Plays the frames that `publish/recording.py` made. @implements {Host} */
export class RecordedHost {
  isLive = false;
  count = 0;
  /** @type {Map<string, any>} */
  decoded = new Map();
  /** @type {Report} */
  report = () => {};
  hasMoved = false;

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.opening = recording.varied.map(({ values, value }) => values.indexOf(value));
    this.places = [...this.opening];
  }

  /** @param {Report} report */
  subscribe(report) {
    this.report = report;
    report(this.current());
  }

  /** @param {string} key */
  part(key) {
    if (!this.decoded.has(key)) {
      if (this.decoded.size > DECODED_PARTS) this.decoded.clear();
      this.decoded.set(key, unpack(this.recording.parts[key]));
    }
    return this.decoded.get(key);
  }

  /** @param {PanelEvent} event */
  send(event) {
    this.count++;
    if (event.type === "link" && this.hasMoved) {
      this.report({ link: `at.${this.places.join(".")}`, isStale: false });
    } else if (event.type === "set") {
      const index = this.recording.varied.findIndex(({ name }) => name === event.name);
      this.places[index] = this.recording.varied[index].values.indexOf(event.value);
      this.report(this.current());
    }
    this.hasMoved = event.type === "set";
  }

  /** Returns whether the link names a recorded frame. @param {string} link */
  open(link) {
    const { varied } = this.recording;
    const places = link.split(".").slice(1).map(Number);
    const fits = places.every((place, index) => place in (varied[index]?.values ?? []));
    if (!/^at(\.\d+)+$/.test(link) || places.length !== varied.length || !fits) return false;
    this.places = places;
    return true;
  }

  /** The events that lead from the opening state to the frame on show. @returns {PanelEvent[]} */
  events() {
    if (`${this.places}` === `${this.opening}`) return [];
    return this.current().controls.map(({ name, value }) => ({ type: "set", name, value }));
  }

  /** The frame at the controls' places, and those of the controls that apply to it. */
  current() {
    const { varied, frames } = this.recording;
    const at = varied.reduce((sum, { values }, i) => sum * values.length + this.places[i], 0);
    const [root, applying] = frames[at];
    const controls = varied.map((control, index) => {
      const place = this.places[index];
      return { ...control, group: "model", place, value: control.values[place] };
    });
    const frame = { root, sight: null, seen: this.count, part: this.part.bind(this) };
    return { frame, controls: controls.filter(({ name }) => applying.includes(name)) };
  }
}

/** @import { Control } from "../../controls/controls.js" */
/** @import { PanelEvent } from "../../events.js" */
/** @import { Host, Report } from "../host.js" */
/** @import { Angles, Root } from "../../view/types.js" */
import { unpack } from "../../view/wire.js";

/**
 * @typedef {{varied: Control[], frames: [string, string[]][], parts: Record<string, Uint8Array>}}
 *   Recording
 */

const DECODED_PARTS = 400;
// Each control's place, and the angles of a 3-D view that was turned.
const RECORDED_LINK = /^at((?:\.\d+)*)(?:_(\d{1,3})_(-?(?:[1-8]?\d|90)))?$/;

/** Plays the frames that `publish/recording.py` made. @implements {Host} */
export class RecordedHost {
  isLive = false;
  count = 0;
  /** @type {Map<string, any>} */
  decoded = new Map();
  /** @type {Report} */
  report = () => {};
  hasMoved = false;
  /** @type {Angles | null} */
  angles = null;
  /** How the reader has zoomed, which Python is told once it starts. @type {PanelEvent | null} */
  look = null;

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
    if (event.type === "look") {
      this.look = event.at ? event : null;
      return;
    }
    if (event.type === "link" && this.hasMoved) {
      const link = [["at", ...this.places].join("."), ...(this.angles ?? [])].join("_");
      this.report({ link, isStale: false });
    } else if (event.type === "orbit") {
      this.angles = [((event.azimuth % 360) + 360) % 360, event.elevation];
      this.report(this.current());
    } else if (event.type === "set") {
      const index = this.recording.varied.findIndex(({ name }) => name === event.name);
      this.places[index] = this.recording.varied[index].values.indexOf(event.value);
      this.report(this.current());
    }
    this.hasMoved = event.type === "set" || event.type === "orbit";
  }

  /** Returns whether the link names a recorded frame. @param {string} link */
  open(link) {
    const { varied } = this.recording;
    const [found, dotted = "", azimuth, elevation] = link.match(RECORDED_LINK) ?? [];
    const places = dotted.split(".").slice(1).map(Number);
    const fits = places.every((place, index) => place in (varied[index]?.values ?? []));
    if (!found || places.length !== varied.length || !fits) return false;
    this.places = places;
    this.angles = azimuth ? [Number(azimuth), Number(elevation)] : null;
    return true;
  }

  /** The events that lead from the opening state to the frame on show. @returns {PanelEvent[]} */
  events() {
    const moved = `${this.places}` === `${this.opening}` ? [] : this.current().controls;
    /** @type {PanelEvent[]} */
    const events = moved.map(({ name, value }) => ({ type: "set", name, value }));
    if (this.look) events.push(this.look);
    if (!this.angles) return events;
    const [azimuth, elevation] = this.angles;
    return [...events, { type: "orbit", plot: "", azimuth, elevation }];
  }

  /** A recorded root, as the reader has turned it. @param {Root} root */
  turned(root) {
    const orbit = this.angles;
    return orbit ? { ...root, plots: root.plots.map((plot) => ({ ...plot, orbit })) } : root;
  }

  /** The frame at the controls' places, and those of the controls that apply to it. */
  current() {
    const { varied, frames } = this.recording;
    const at = varied.reduce((sum, { values }, i) => sum * values.length + this.places[i], 0);
    const [root, applying] = frames[at];
    const controls = varied.map((control, index) => {
      const value = control.values[this.places[index]];
      const place = control.stops?.indexOf(value);
      const text = control.texts?.[place] ?? "";
      return { ...control, zone: "main", advised: false, place, value, text };
    });
    /** @param {string} key */
    const part = (key) => (key === root ? this.turned(this.part(key)) : this.part(key));
    const frame = { root, sight: null, seen: this.count, part };
    return { frame, controls: controls.filter(({ name }) => applying.includes(name)) };
  }
}

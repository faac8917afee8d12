/** @import { Control } from "./controls.js" */
/** @import { PanelEvent } from "./types.js" */
import { Controls } from "./controls.js";
import { View } from "./view.js";
import { unpack } from "./wire.js";

/**
 * @typedef {{varied: Control[], frames: [string, string[]][], parts: Record<string, Uint8Array>}}
 *   Recording
 */

const DECODED_PARTS = 400;

/** Plays recorded frames. */
export class Replay {
  /** @param {Recording} recording @param {(state: string) => void} onMove */
  constructor(recording, onMove) {
    this.recording = recording;
    this.onMove = onMove;
    this.opening = recording.varied.map(({ values, value }) => values.indexOf(value));
    this.places = [...this.opening];
    /** @type {Map<string, any>} */
    this.decoded = new Map();
    this.view = new View(null);
    this.controls = new Controls((event) => this.move(event), false);
    this.timer = 0;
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
  move({ name, value }) {
    const index = this.recording.varied.findIndex((control) => control.name === name);
    this.places[index] = this.recording.varied[index].values.indexOf(value);
    this.show();
    // Browsers ration changes of the address.
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.onMove(`at.${this.places.join(".")}`), 250);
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
    const [, applying] = this.frame();
    const { places, opening } = this;
    if (`${places}` === `${opening}`) return [];
    return this.recording.varied
      .map(({ name, values }, index) => ({ type: "set", name, value: values[places[index]] }))
      .filter(({ name }) => applying.includes(name));
  }

  frame() {
    const { varied, frames } = this.recording;
    return frames[varied.reduce((at, { values }, i) => at * values.length + this.places[i], 0)];
  }

  show() {
    const [root, applying] = this.frame();
    const controls = this.recording.varied.map((control, index) => {
      const place = this.places[index];
      return { ...control, group: "model", place, value: control.values[place] };
    });
    this.controls.show(controls.filter(({ name }) => applying.includes(name)));
    this.view.show(root, { get: (key) => this.part(key) });
  }
}

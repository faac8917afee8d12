/** @import { Control } from "../../controls/controls.js" */
/** @import { PanelEvent } from "../../events.js" */
/** @import { Host, Report, Update } from "../host.js" */
/** @import { Angles, Root } from "../../view/types.js" */
/** @import { KeptProgress } from "./progress.js" */
/** @import { Picture, Tasks } from "./recorded-tasks.js" */
import { unpack } from "../../view/wire.js";
import { RecordedTasks } from "./recorded-tasks.js";

/**
 * @typedef {{varied: Control[], frames: [string, string[]][], parts: Record<string, Uint8Array>,
 *   tasks: Tasks | null, complete?: () => Promise<void>}} Recording
 * `complete` fetches the parts that a site's panel opens without.
 */

const DECODED_PARTS = 400;
const NOT_ARRIVED = "The pictures did not arrive. Check the connection, and move a control.";
const RESET = { kind: "button", name: "reset", label: "Reset", zone: "actions", enabled: true };
// Each control's place, the angles of a 3-D view that was turned, and the task on show.
const RECORDED_LINK = /^at((?:\.\d+)*)(?:_(\d{1,3})_(-?(?:[1-8]?\d|90)))?(?:~(\d+))?$/;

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

  /** The root of a task's own picture, which no control changes. */
  still = "";
  /** While the page waits for Python to draw the reader's own numbers. */
  withholdsTasks = false;
  isWaiting = false;
  /** Whether the picture on show is not the one that the controls ask for. */
  isBehind = false;

  /** @param {Recording} recording @param {KeptProgress} kept */
  constructor(recording, kept) {
    this.recording = recording;
    this.opening = recording.varied.map(({ values, value }) => values.indexOf(value));
    this.places = [...this.opening];
    this.tasks = recording.tasks && new RecordedTasks(recording.tasks, kept, this);
    if (this.tasks) this.showPicture(this.tasks.task.start);
  }

  /** @param {Picture | undefined} picture */
  showPicture(picture) {
    if (picture === undefined) return;
    this.still = typeof picture === "string" ? picture : "";
    if (typeof picture !== "string") this.places = [...picture];
  }

  /** @returns {Picture} */
  get picture() {
    return this.still || this.places;
  }

  /** The place among the frames of the one on show, or −1. */
  get place() {
    const { varied } = this.recording;
    const at = varied.reduce((sum, { values }, i) => sum * values.length + this.places[i], 0);
    return this.still ? -1 : at;
  }

  get hasFrame() {
    const { frames, parts, tasks } = this.recording;
    const sheets = Object.values(tasks?.sheets[this.place] ?? {});
    return [frames[this.place]?.[0] ?? this.still, ...sheets].every((key) => key in parts);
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
      const task = this.tasks?.index ? `~${this.tasks.index}` : "";
      this.report({ link: link + task, isStale: this.isBehind });
    } else if (this.tasks && (event.type === "task" || event.type === "click")) {
      if (!this.hasFrame) return this.report(this.current()); // the card on show is out of date
      const { index } = this.tasks;
      const asked = event.type === "task" ? event : { action: "go", index, value: index };
      this.showPicture(this.tasks.act(asked, this.place));
      this.report(this.current());
    } else if (event.type === "orbit") {
      this.angles = [((event.azimuth % 360) + 360) % 360, event.elevation];
      this.report(this.current());
    } else if (event.type === "set") {
      const index = this.recording.varied.findIndex(({ name }) => name === event.name);
      this.places[index] = this.recording.varied[index].values.indexOf(event.value);
      this.report(this.current());
    }
    this.hasMoved = ["set", "orbit", "task", "click"].includes(event.type);
  }

  /** Returns whether the link names a recorded frame. @param {string} link */
  open(link) {
    const { varied } = this.recording;
    const [found, dotted = "", azimuth, elevation, task = 0] = link.match(RECORDED_LINK) ?? [];
    const places = dotted.split(".").slice(1).map(Number);
    const fits = places.every((place, index) => place in (varied[index]?.values ?? []));
    if (!found || places.length !== varied.length || !fits) return false;
    this.showPicture(this.tasks?.go(Number(task)));
    this.places = places;
    this.angles = azimuth ? [Number(azimuth), Number(elevation)] : null;
    return true;
  }

  /** The events that lead from the opening state to the frame on show. @returns {PanelEvent[]} */
  events() {
    const isAtStart =
      this.still || `${this.places}` === `${this.tasks?.task.start ?? this.opening}`;
    const moved = isAtStart ? [] : this.controls().filter(({ kind }) => kind !== "button");
    /** @type {PanelEvent[]} */
    const events = moved.map(({ name, value }) => ({ type: "set", name, value }));
    if (this.look) events.push(this.look);
    if (!this.angles) return events;
    const [azimuth, elevation] = this.angles;
    return [...events, { type: "orbit", plot: "", azimuth, elevation }];
  }

  /** A recorded root, as the reader has turned it, and with its task. @param {Root} root */
  turned(root) {
    const orbit = this.angles;
    const plots = orbit ? root.plots.map((plot) => ({ ...plot, orbit })) : root.plots;
    return { ...root, plots, task: this.tasks && !this.withholdsTasks ? "card" : "" };
  }

  /** Shows the frame that is wanted by the time that the recording has arrived. */
  async awaitRecording() {
    if (this.isWaiting) return;
    this.isWaiting = true;
    try {
      await this.recording.complete?.();
      if (this.isBehind) this.report(this.current());
    } catch {
      this.report({ progress: { share: 0, text: NOT_ARRIVED } });
    }
    this.isWaiting = false;
  }

  /** Those of the controls that apply to the frame at their places. */
  controls() {
    const { varied, frames } = this.recording;
    const applying = frames[this.place]?.[1] ?? [];
    const controls = varied.map((control, index) => {
      const value = control.values[this.places[index]];
      const place = control.stops?.indexOf(value);
      const text = control.texts?.[place] ?? "";
      return { ...control, zone: "main", advised: false, place, value, text };
    });
    const shown = controls.filter(({ name }) => applying.includes(name));
    const reset = /** @type {Control} */ ({ ...RESET, hint: "Return to how this task began" });
    return this.tasks ? [...shown, reset] : shown;
  }

  /** @returns {Update & {controls: Control[]}} */
  current() {
    const controls = this.controls();
    if (!this.hasFrame) {
      this.awaitRecording();
      this.isBehind = true;
      return { controls, isStale: true, progress: { share: 0, text: "Loading the pictures…" } };
    }
    const root = this.recording.frames[this.place]?.[0] ?? this.still;
    const card = this.withholdsTasks ? null : this.tasks?.card(this.place);
    /** @param {string} key */
    const part = (key) =>
      key === "card" ? card : key === root ? this.turned(this.part(key)) : this.part(key);
    const caughtUp = this.isBehind ? { isStale: false } : {};
    this.isBehind = false;
    return { frame: { root, sight: null, seen: this.count, part }, controls, ...caughtUp };
  }
}

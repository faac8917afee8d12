/** @import { Naming } from "../events.js" */
/** @import { PlotView } from "./plot.js" */
/** @import { Angles, Layer, PointsLayer, TextLayer } from "./types.js" */
import { STEPS_PER_SIDE } from "./draw.js";
import { indexOfNamed } from "./pointing.js";
import { Rescaling } from "./rescaling.js";

/**
 * A point that the hand has taken `to` a place, in steps of Python's axes, by the event `number`.
 * If it is still at its `home` once Python has seen the `first` event that took it away, the tool
 * moves no points.
 * @typedef {{naming: Naming, to: number[], number: number, isHeld: boolean,
 *   home: number[] | null, first: number}} Move
 */

const PATIENCE_MILLISECONDS = 300; // a picture that follows sooner than this needs no mark
const PROMPT_MILLISECONDS = 150; // one that follows this soon takes the mark away
const REST_MILLISECONDS = 200;
const SAME_PLACE = 1; // steps, since layers round in two ways
const CLEAR_MOVE = 32;

/** @param {number[]} a @param {number[]} b */
const stepsApart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * The layer with its marker or label at `index` in another place.
 * @param {PointsLayer | TextLayer} layer @param {number} index @param {number[]} to
 */
function withMoved(layer, index, to) {
  if (index < 0) return layer;
  const xy = Float32Array.from(layer.xy);
  xy.set(to, 2 * index);
  return { ...layer, xy };
}

/** @param {PointsLayer | TextLayer} layer @param {number[]} place */
function indexAt({ xy }, [x, y]) {
  for (let at = 0; at < xy.length; at += 2) {
    if (Math.abs(xy[at] - x) <= SAME_PLACE && Math.abs(xy[at + 1] - y) <= SAME_PLACE) return at / 2;
  }
  return -1;
}

/** What the hand has done in one plot, for as long as Python's frames do not show it. */
export class Ahead {
  /** @param {PlotView} plot */
  constructor(plot) {
    this.plot = plot;
    /** @type {Map<string, Move>} */
    this.moves = new Map();
    /** @type {{angles: Angles, number: number} | null} */
    this.turning = null;
    /** Since when Python has answered nothing after the event `seen`. @type {{since: number, seen: number, timer: number} | null} */
    this.wait = null;
    this.rest = 0;
  }

  /** @returns {Angles} */
  get angles() {
    return this.turning?.angles ?? this.plot.entry.orbit;
  }

  /** @param {Angles} angles @param {number} number of the event that says so; Infinity until then */
  turn(angles, number) {
    this.turning = { angles, number };
    this.plot.paint();
  }

  /** @param {Naming} naming @param {number[]} shares @param {number} number @param {boolean} isHeld */
  move(naming, shares, number, isHeld) {
    const key = `${naming.group} ${naming.origin} ${naming.identity ?? naming.id}`;
    const home = naming.group === "point" ? this.placeOf(naming)?.place : null;
    const asSent = new Rescaling(this.plot.axes, this.plot.sentAxes).shares(shares);
    const to = asSent.map((share) => share * STEPS_PER_SIDE);
    const earlier = this.moves.get(key) ?? { home: home ?? null, first: Infinity };
    const move = { ...earlier, naming, to, number, isHeld };
    const isAway = move.home && stepsApart(move.home, this.aimOf(move, move.home)) > CLEAR_MOVE;
    move.first = isAway ? Math.min(move.first, number) : Infinity;
    this.moves.set(key, move);
    clearTimeout(this.rest);
    this.markWaiting();
    this.plot.paint();
  }

  /** The pointer has gone up, or come to rest: where Python puts a point is where it stays. */
  letGo() {
    if (!this.moves.size) return;
    for (const move of this.moves.values()) move.isHeld = false;
    this.forgetAnswered();
    this.plot.paint();
  }

  /** A frame has come. @param {Rescaling} rescaling from the axes of the one before */
  catchUp(rescaling) {
    for (const move of this.moves.values()) {
      move.to = [...rescaling.steps(move.to)];
      move.home &&= [...rescaling.steps(move.home)];
      const now = move.home && this.placeOf(move.naming)?.place;
      if (move.home && now && stepsApart(move.home, now) > SAME_PLACE) move.home = null;
    }
    this.forgetAnswered();
    this.markWaiting();
    clearTimeout(this.rest);
    // A handle that snaps would flicker, if it went to Python's place between the hand's steps.
    if (this.moves.size && !this.isWaiting) {
      this.rest = setTimeout(() => this.letGo(), REST_MILLISECONDS);
    }
  }

  forgetAnswered() {
    const { seen } = this.plot.shared;
    if (this.turning && this.turning.number <= seen) this.turning = null;
    for (const [key, { number, isHeld }] of this.moves) {
      if (number <= seen && !isHeld) this.moves.delete(key);
    }
  }

  get isWaiting() {
    return [...this.moves.values()].some(({ number }) => number > this.plot.shared.seen);
  }

  /** The mark comes with a slow answer and goes with a prompt one, so a steady pace never blinks. */
  markWaiting() {
    const { plot, wait, isWaiting } = this;
    const [since, { seen }] = [performance.now(), plot.shared];
    if (isWaiting && wait?.seen === seen) return;
    clearTimeout(wait?.timer);
    if (!isWaiting || (wait && since - wait.since < PROMPT_MILLISECONDS)) plot.showWaiting(false);
    const mark = () => plot.showWaiting(true);
    this.wait = isWaiting ? { since, seen, timer: setTimeout(mark, PATIENCE_MILLISECONDS) } : null;
  }

  dispose() {
    this.moves.clear();
    this.markWaiting();
  }

  /** Where Python has a point. @param {Naming} naming */
  placeOf(naming) {
    for (const layer of this.plot.sent) {
      if (layer.kind !== "points" || !layer.link?.draggable) continue;
      const [index, { sideways }] = [indexOfNamed(this.plot.shared, layer, naming), layer.link];
      if (index >= 0) return { place: [layer.xy[2 * index], layer.xy[2 * index + 1]], sideways };
    }
    return null;
  }

  /** @param {Move} move @param {number[]} from */
  aimOf({ naming, to }, from) {
    return this.placeOf(naming)?.sideways ? [to[0], from[1]] : to;
  }

  /** Python's layers with each point where the hand has it, and with it its rings and its label. */
  layers() {
    const { sent, shared } = this.plot;
    /** @type {Layer[]} */
    let layers = sent;
    for (const move of this.moves.values()) {
      const from = this.placeOf(move.naming)?.place;
      if (!from || (move.home && move.first <= shared.seen)) continue;
      const to = this.aimOf(move, from);
      layers = layers.map((layer) => {
        if (layer.kind !== "points" && layer.kind !== "text") return layer;
        const isLinked = layer.kind === "points" && layer.link;
        const index = isLinked ? indexOfNamed(shared, layer, move.naming) : indexAt(layer, from);
        return withMoved(layer, index, to);
      });
    }
    return layers;
  }
}

/** @import { PlotView } from "./plot.js" */
/** @import { Axes, Axis, Shared, Zoom } from "./types.js" */
import { shortNumber } from "../dom.js";
import { keptBetween } from "./lettering.js";
import { axisAlong } from "./ticks.js";

/**
 * A view: its middle in the plot's coordinates, and its magnification.
 * @typedef {{x: number, y: number, times: number}} Look
 * The view that the hand asked for by the event `number`; with no `look`, the way back.
 * @typedef {{look: Look | null, subject: string, number: number}} Wish
 */

// Positions travel in 4096 steps a side, and a surface in 150 cells: more would show only those.
const MOST_RECORDED_TIMES = 8;
const SAME_VIEW = 1e-4; // of a side

/** The plots of one view move together. @type {WeakMap<Shared, {wish: Wish | null, plots: Set<PlotView>}>} */
const companies = new WeakMap();

/** @typedef {{low: number, high: number}} Span */
const lengthOf = (/** @type {Span} */ { low, high }) => high - low;
const middleOf = (/** @type {Span} */ { low, high }) => low / 2 + high / 2;

/** The view in which a plot shows these spans. @param {Zoom} zoom @param {Span} x @param {Span | null} y @returns {Look} */
function lookAt(zoom, x, y) {
  return {
    x: middleOf(x),
    y: zoom.y && y ? middleOf(y) : 0,
    times: lengthOf(zoom.x) / lengthOf(x),
  };
}

/** @param {Zoom} zoom @param {Look} a @param {Look} b */
function isSameLook(zoom, a, b) {
  const apart = [(a.x - b.x) / lengthOf(zoom.x), zoom.y ? (a.y - b.y) / lengthOf(zoom.y) : 0];
  const gaps = [a.times / b.times - 1, ...apart.map((gap) => gap * a.times)];
  return gaps.every((gap) => Math.abs(gap) < SAME_VIEW);
}

/** Which part of the plane a plot shows. Python follows; a recording stays within what it has. */
export class Viewpoint {
  /** @param {PlotView} plot */
  constructor(plot) {
    this.plot = plot;
    this.company = companies.get(plot.shared) ?? { wish: null, plots: new Set() };
    companies.set(plot.shared, this.company);
    this.company.plots.add(plot);
  }

  get zoom() {
    return this.plot.sentAxes.zoom;
  }

  /** The view that Python drew, that of the way back, and the one on show. @param {Zoom} zoom */
  looks(zoom) {
    const [{ sentAxes, shared }, { wish }] = [this.plot, this.company];
    const sent = lookAt(zoom, sentAxes.x, sentAxes.y);
    const home = shared.isLive ? lookAt(zoom, zoom.x, zoom.y) : sent;
    const wished = wish?.look ? this.allowed(zoom, home, wish.look) : home;
    return { sent, home, shown: wish?.subject === zoom.subject ? wished : sent };
  }

  /** @param {Zoom} zoom @param {Look} home @returns {[number, number]} */
  magnifications(zoom, { times }) {
    const [least, most] = zoom.magnifications;
    if (this.plot.shared.isLive) return [least, most];
    return [times, keptBetween(times * MOST_RECORDED_TIMES, times, most)];
  }

  /** @param {Zoom} zoom @param {Look} home @param {Look} look @returns {Look} */
  allowed(zoom, home, look) {
    const times = keptBetween(look.times, ...this.magnifications(zoom, home));
    const reach = this.plot.shared.isLive ? zoom.reach : (1 / home.times - 1 / times) / 2;
    const [x, y] = /** @type {const} */ (["x", "y"]).map((side) => {
      const ruler = zoom[side];
      const room = ruler ? reach * lengthOf(ruler) : 0;
      return keptBetween(look[side], home[side] - room, home[side] + room);
    });
    return { x, y, times };
  }

  /** What can be done from here. */
  get state() {
    const { zoom } = this;
    if (!zoom) return null;
    const { home, shown } = this.looks(zoom);
    const [least, most] = this.magnifications(zoom, home);
    return {
      isMoved: !isSameLook(zoom, shown, home),
      canGrow: shown.times < most * (1 - SAME_VIEW),
      canShrink: shown.times > least * (1 + SAME_VIEW),
    };
  }

  /** The axes on show: the very ones that Python sent, unless the view has left them. @returns {Axes} */
  axes() {
    const { sentAxes } = this.plot;
    const { zoom } = sentAxes;
    if (!zoom) return sentAxes;
    const { sent, shown } = this.looks(zoom);
    if (isSameLook(zoom, shown, sent)) return sentAxes;
    /** @param {"x" | "y"} side @returns {Axis} */
    const along = (side) => {
      const ruler = zoom[side];
      if (!ruler) return sentAxes[side];
      const half = lengthOf(ruler) / shown.times / 2;
      return axisAlong(ruler, shown[side] - half, shown[side] + half);
    };
    return { ...sentAxes, x: along("x"), y: along("y") };
  }

  /**
   * Magnify by `factor`, and bring what is at `from` to `to`, both as shares of the plot's sides.
   * @param {number} factor @param {number[]} from @param {number[]} to
   */
  move(factor, from = [0.5, 0.5], to = from) {
    const { zoom } = this;
    if (!zoom) return;
    const { home, shown } = this.looks(zoom);
    const times = keptBetween(shown.times * factor, ...this.magnifications(zoom, home));
    const [x, y] = /** @type {const} */ (["x", "y"]).map((side, at) => {
      const ruler = zoom[side];
      const shift = (from[at] - 0.5) / shown.times - (to[at] - 0.5) / times;
      return shown[side] + (ruler ? shift * lengthOf(ruler) : 0);
    });
    const look = this.allowed(zoom, home, { x, y, times });
    if (!isSameLook(zoom, look, shown)) this.ask(zoom, isSameLook(zoom, look, home) ? null : look);
  }

  goBack() {
    if (this.zoom && this.state?.isMoved) this.ask(this.zoom, null);
  }

  /** @param {Zoom} zoom @param {Look | null} look */
  ask({ x, y, subject }, look) {
    const up = look && y ? y.shift + y.stretch * look.y : 0;
    const at = look && [x.shift + x.stretch * look.x, up, look.times];
    const number = this.plot.shared.send({ type: "look", at, subject });
    this.company.wish = { look, subject, number };
    for (const plot of this.company.plots) plot.paint();
  }

  /** What is in view, to be read aloud. */
  text() {
    const { axes } = this.plot;
    const spans = /** @type {const} */ (["x", "y"]).flatMap((side) => {
      const [ruler, { low, high }] = [axes.zoom?.[side], axes[side]];
      if (!ruler) return [];
      const ends = [low, high].map((end) => shortNumber(ruler.shift + ruler.stretch * end));
      return [`${ruler.name} from ${ends.join(" to ")}`];
    });
    return `Showing ${spans.join(", and ")}.`;
  }

  /** A frame has come. */
  catchUp() {
    const [{ company, zoom }, { isLive, seen }] = [this, this.plot.shared];
    if (!company.wish) return;
    const isAnswered = isLive && company.wish.number <= seen;
    if (isAnswered || (zoom && zoom.subject !== company.wish.subject)) company.wish = null;
  }

  dispose() {
    this.company.plots.delete(this.plot);
  }
}

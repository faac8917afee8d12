/**
 * Projects a 3-D plot's layers, and labels its box. Figures use `scene/space.py`, which agrees.
 * Until they become layers, places run from −1 to 1 across the plot and up it.
 *
 * @typedef {[number, number]} Place
 */
/** @import { Angles, Box, Layer, Numbers, PathLayer, TextLayer } from "./types.js" */
import { STEPS_PER_SIDE } from "./draw.js";
import { keptBetween } from "./lettering.js";

const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7];
const BIT_OF_AXIS = [4, 2, 1];
const TIE = 1e-9;

/** @param {number[]} a @param {readonly number[]} b */
const dot = (a, b) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);
/** Its shares of the box's sides. @param {number} corner */
const sharesOf = (corner) => BIT_OF_AXIS.map((bit) => (corner & bit ? 1 : 0));
/** @param {Place[]} places */
const inSteps = (places) =>
  Float32Array.from(places.flat(), (at) => (at + 1) * (STEPS_PER_SIDE / 2));

/** @param {number[]} corners @param {(corner: number) => number} measure */
function firstLargest(corners, measure) {
  const most = Math.max(...corners.map(measure));
  return corners.find((corner) => measure(corner) > most - TIE) ?? 0;
}

/** @param {Place[]} places @param {string[]} strings @returns {TextLayer} */
function boxLabels(places, strings) {
  const looks = { colour: "ink", size: 12, anchor: "middle", halo: true, tiled: false };
  return { kind: "text", xy: inSteps(places), strings, offset: [0, 0], ...looks };
}

/** An orthographic view of a box. */
export class Projection {
  /** @param {Box} box @param {Angles} angles */
  constructor({ scales, proportions }, angles) {
    const [turn, tilt] = angles.map((degrees) => degrees * (Math.PI / 180));
    const { sin, cos } = Math;
    const width = Math.hypot(proportions[0], proportions[1]);
    const height = Math.abs(proportions[2] * cos(tilt)) + Math.abs(width * sin(tilt));
    const zoom = 2 / Math.max(1.15 * width, 1.18 * height);
    const right = [-sin(turn), cos(turn), 0];
    const up = [-cos(turn) * sin(tilt), -sin(turn) * sin(tilt), cos(tilt)];
    this.near = [cos(turn) * cos(tilt), sin(turn) * cos(tilt), sin(tilt)];
    /** How far the whole of each side reaches across the plot, and up it. */
    this.runs = [right, up].map((way) => way.map((part, axis) => part * proportions[axis] * zoom));
    this.scales = scales;
    this.corners = CORNERS.map((corner) => {
      const fromMiddle = sharesOf(corner).map((share) => share - 0.5);
      return /** @type {Place} */ (this.runs.map((run) => dot(fromMiddle, run)));
    });
  }

  /** Flat layers: the far walls, the labels, and then these. @param {Layer[]} layers @returns {Layer[]} */
  picture(layers) {
    /** @param {Layer} layer */
    const sideOf = (layer) => (layer.kind === "points" ? layer.side : []);
    const sided = layers.filter((layer) => sideOf(layer).length);
    const farFirst = [...sided].sort(
      (a, b) => dot(sideOf(a), this.near) - dot(sideOf(b), this.near),
    );
    const flat = layers
      .map((layer) => farFirst[sided.indexOf(layer)] ?? layer)
      .map((layer) => ("xy" in layer ? { ...layer, xy: this.project(layer.xy) } : layer));
    return [this.walls(), ...[0, 1, 2].flatMap((axis) => this.labels(axis)), ...flat];
  }

  /** From steps along the box's sides to steps along the plot's. @param {Numbers} xyz */
  project(xyz) {
    const xy = new Float32Array((xyz.length / 3) * 2);
    const middle = STEPS_PER_SIDE / 2;
    for (const [way, [a, b, c]] of this.runs.entries()) {
      for (let from = 0, to = way; to < xy.length; from += 3, to += 2) {
        const [x, y, z] = [xyz[from] - middle, xyz[from + 1] - middle, xyz[from + 2] - middle];
        xy[to] = middle + (a * x + b * y + c * z) / 2;
      }
    }
    return xy;
  }

  /** The edges that do not meet the nearest corner. @returns {PathLayer} */
  walls() {
    const nearest = firstLargest(CORNERS, (corner) => dot(sharesOf(corner), this.near));
    const edges = CORNERS.flatMap((end) => BIT_OF_AXIS.map((bit) => [end & ~bit, end])).filter(
      ([start, end]) => start !== end && start !== nearest && end !== nearest,
    );
    const xy = inSteps(edges.flat().map((corner) => this.corners[corner]));
    const looks = { colour: "grid", width: 1, opacity: 1, fill: 0, arrow: false, label: "" };
    return { kind: "path", xy, lines: Int32Array.from(edges, () => 2), dash: "solid", ...looks };
  }

  /**
   * Beside the lowest of the box's outer edges along an axis, or the leftmost if upright.
   * @param {number} axis @returns {TextLayer[]}
   */
  labels(axis) {
    const run = this.runs.map((way) => way[axis]);
    const length = Math.hypot(...run);
    if (length < 0.1) return []; // the axis points at the viewer
    const sign = run[1] - 3 * run[0] > 0 ? -1 : 1;
    const outward = [(sign * run[1]) / length, (-sign * run[0]) / length];
    const starts = CORNERS.filter((corner) => !(corner & BIT_OF_AXIS[axis]));
    const start =
      this.corners[firstLargest(starts, (corner) => dot(this.corners[corner], outward))];
    /** @param {number} share @param {number} gap */
    const beside = (share, gap) =>
      /** @type {Place} */ (start.map((at, way) => at + share * run[way] + gap * outward[way]));
    const { low, high, label, ticks } = this.scales[axis][length < 1 ? 0 : 1];
    const shown = (length > 0.45 ? ticks : []).flatMap(([value, text]) => {
      const share = (value - low) / (high - low);
      const place = beside(share, 0.08);
      // A number that is cut off reads as another, and one at a corner meets its neighbour's.
      const fits = Math.abs(place[0]) + 0.025 * text.length < 1 && share > 0.04 && share < 0.96;
      return fits ? [{ place, text }] : [];
    });
    const [places, texts] = [shown.map(({ place }) => place), shown.map(({ text }) => text)];
    const [x, y] = axis === 2 ? beside(1 + 0.1 / length, 0.08) : beside(0.5, 0.21);
    // A name that would be cut off at the plot's edge slides inwards.
    const room = 1 - 0.03 * label.length;
    const name = [Math.min(Math.max(x, -room), room), keptBetween(y, -0.94, 0.94)];
    return [
      { ...boxLabels(places, texts), colour: "muted", size: 10, halo: false },
      boxLabels([/** @type {Place} */ (name)], [label]),
    ];
  }
}

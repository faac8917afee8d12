/** @import { Axes, Layer } from "./types.js" */
import { STEPS_PER_SIDE } from "./draw.js";

/** Takes places on one pair of axes to the same places on another. */
export class Rescaling {
  /** @param {Axes} from @param {Axes} to */
  constructor(from, to) {
    const sides = /** @type {const} */ (["x", "y"]).map((side) => [from[side], to[side]]);
    this.factors = sides.map(([old, now]) => (old.high - old.low) / (now.high - now.low));
    this.offsets = sides.map(([old, now]) => (old.low - now.low) / (now.high - now.low));
  }

  /** Pairs of shares of the plot's sides. @param {number[]} shares */
  shares(shares) {
    return shares.map((share, at) => share * this.factors[at & 1] + this.offsets[at & 1]);
  }

  /** Pairs of steps, as layers have them. @param {ArrayLike<number>} steps */
  steps(steps) {
    const { factors, offsets } = this;
    const moved = new Float64Array(steps.length);
    for (let at = 0; at < steps.length; at++) {
      moved[at] = steps[at] * factors[at & 1] + offsets[at & 1] * STEPS_PER_SIDE;
    }
    return moved;
  }

  /** Only places change, so markers and lines keep their size. @param {Layer} layer @returns {Layer} */
  layer(layer) {
    if (layer.kind === "image") return { ...layer, corners: this.shares(layer.corners) };
    return { ...layer, xy: this.steps(layer.xy) };
  }
}

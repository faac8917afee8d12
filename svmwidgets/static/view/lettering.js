import { html, svg } from "../dom.js";

/**
 * Text for a plot, which SVG would neither wrap nor keep in bounds. It is measured on a canvas,
 * since measuring it in the page would lay the page out again for each label.
 */
export class Lettering {
  constructor(weight = 400) {
    this.weight = weight;
    this.family = "sans-serif";
    this.font = "";
    this.pen = /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));
  }

  /** @param {string} text @param {number} size */
  width(text, size) {
    const font = `${this.weight} ${size}px ${this.family}`;
    if (font !== this.font) this.pen.font = this.font = font;
    return this.pen.measureText(text.replace(/\d/g, "0")).width; // the digits are tabular
  }

  /**
   * The largest size, down to `least`, at which all the texts fit.
   * @param {string[]} texts @param {number} room @param {number} size @param {number} least
   */
  sizeFor(texts, room, size, least) {
    let fitting = size;
    while (fitting > least && texts.some((text) => this.width(text, fitting) > room)) fitting--;
    return fitting;
  }

  /**
   * Leaves out the middle, since the end has the unit and often all that tells two names apart.
   * @param {string} text @param {number} room @param {number} size
   */
  shortened(text, room, size) {
    if (this.width(text, size) <= room) return text;
    const letters = [...text];
    /** @param {number} kept */
    const keeping = (kept) => {
      const start = letters.slice(0, kept).join("");
      const end = letters.slice(letters.length - kept).join("");
      // Part of a number would read as another.
      return `${start.replace(/[\d.,]*\s*$/, "")}…${end.replace(/^[\d.,]*\s*/, "")}`;
    };
    let [fits, spills] = [0, Math.ceil(letters.length / 2)];
    while (spills - fits > 1) {
      const kept = (fits + spills) >> 1;
      if (this.width(keeping(kept), size) <= room) fits = kept;
      else spills = kept;
    }
    return keeping(fits);
  }

  /**
   * A label that fits its room, and its width. A shortened one gives the whole on hover.
   * @param {string} text @param {number} room @param {number} size
   * @param {Record<string, string | number>} attributes
   * @returns {[SVGTextElement, number]}
   */
  label(text, room, size, attributes) {
    const shown = this.shortened(text, room, size);
    const label = svg("text", { ...attributes, "font-size": size }, shown);
    if (shown !== text) label.append(svg("title", {}, text));
    return [label, this.width(shown, size)];
  }
}

/**
 * The place nearest to `at` for the middle of something `length` long, between `low` and `high`.
 * @param {number} at @param {number} low @param {number} high
 */
export function keptBetween(at, low, high, length = 0) {
  return Math.max(low + length / 2, Math.min(at, high - length / 2));
}

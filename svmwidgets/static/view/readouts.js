import { html, setChildren, setText } from "../dom.js";

// A leading number is the headline, and words after it are small print: "16 (10 free, 6 bounded)".
const HEADLINE = /^([−±]?\d\S*(?<!,))( (?!to [−\d])(?:\(|± |[a-z]{2,}).*)$/;
const [SMALL_LETTER, LARGE_LETTER, SPARE, LONG] = [6.4, 11.5, 10, 125]; // pixels
const LEAST_LETTERS = 6; // since a number that begins as 0 will not stay so short

/** @param {string} value @returns {string[]} */
const partsOf = (value) => value.match(HEADLINE)?.slice(1) ?? [value, ""];

function emptyReadout() {
  const [name, large, small] = [html("dt"), html("b"), html("small")];
  return { element: html("div", {}, name, html("dd", {}, large, small)), name, large, small };
}

/** The numbers under the plots. Each keeps the room that it began with, so none shifts in a drag. */
export class Readouts {
  element = html("dl", { class: "svmw-readouts" });
  /** @type {ReturnType<typeof emptyReadout>[]} */
  cells = [];
  sizedFor = "";

  /** @param {[string, string][]} readouts @param {boolean} areKnown unlike an interim frame's */
  show(readouts, areKnown) {
    this.cells = readouts.map((_, index) => this.cells[index] ?? emptyReadout());
    const names = `${readouts.map(([name]) => name.replace(/[\d,.]/g, ""))}`;
    for (const [index, [name, value]] of readouts.entries()) {
      const [cell, [large, small]] = [this.cells[index], partsOf(value)];
      setText(cell.name, name);
      setText(cell.large, large);
      setText(cell.small, small);
      if (names === this.sizedFor) continue;
      const letters = small ? large.length : Math.max(large.length, LEAST_LETTERS);
      const width = letters * LARGE_LETTER + small.length * SMALL_LETTER + SPARE;
      cell.element.toggleAttribute("data-long", width > LONG);
      cell.element.style.flexBasis = `${Math.max(width, name.length * SMALL_LETTER)}px`;
    }
    if (areKnown) this.sizedFor = names;
    setChildren(
      this.element,
      this.cells.map(({ element }) => element),
    );
  }
}

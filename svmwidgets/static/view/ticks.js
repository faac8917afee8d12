/** @import { Axis, Ruler } from "./types.js" */

// A view that is ahead of Python needs ticks. These are those of `scene/axes.py`, so that none
// moves when Python catches up; a test holds the two together.

/** @param {number} power */
const raised = (power) => [...`${power}`].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[+sign] ?? "⁻").join("");

/** As `notation.number` writes it. @param {number} value @param {number} digits @returns {string} */
function tickText(value, digits) {
  if (value < 0) return `−${tickText(-value, digits)}`;
  const rounded = Number(value.toPrecision(digits));
  const [mantissa, exponent] = rounded.toExponential().split("e").map(Number);
  if (exponent < -4 || exponent >= digits) {
    return `${mantissa === 1 ? "" : `${mantissa}×`}10${raised(exponent)}`;
  }
  return Number.isInteger(rounded) ? `${rounded}`.replace(/\B(?=(\d{3})+$)/g, ",") : `${rounded}`;
}

/** @param {number} least */
function roundStep(least) {
  const power = Number(`1e${Math.floor(Math.log10(least))}`);
  return power * ([1, 2, 5].find((step) => step * power >= least * 0.85) ?? 10);
}

/** A stretch of a ruler, with round ticks. @param {Ruler} ruler @param {number} low @param {number} high @returns {Axis} */
export function axisAlong({ name, shift, stretch, count }, low, high) {
  const [first, last] = [shift + stretch * low, shift + stretch * high];
  const step = roundStep((last - first) / count);
  const start = Math.ceil(first / step);
  const length = Math.floor(last / step) + 1 - start;
  const values = Array.from({ length }, (_, index) => (start + index) * step);
  const isFar = length > 0 && Math.max(Math.abs(first), Math.abs(last)) > 20_000 * step;
  const origin = isFar ? values[0] : 0;
  const reach = Math.max(Math.abs(first - origin), Math.abs(last - origin));
  const power = step >= 1e-3 && reach < 1e5 ? 0 : Math.floor(Math.log10(step));
  const offset = origin ? ` ${origin > 0 ? "−" : "+"} ${tickText(Math.abs(origin), 15)}` : "";
  /** @param {number} value @returns {[number, string]} */
  const tick = (value) => [
    (value - shift) / stretch,
    tickText((Math.round((value - origin) / step) * step) / 10 ** power, 6),
  ];
  const label = `${name}${offset}${power ? ` (×10${raised(power)})` : ""}`;
  return { low, high, label, ticks: values.map(tick) };
}

/** @import { Lettering } from "./lettering.js" */
/** @import { ImageLayer, Layer, Numbers, PathLayer, PointsLayer } from "./types.js" */
/** @import { Scale, Size, TextLayer } from "./types.js" */
import { html, svg } from "../dom.js";
import { keptBetween } from "./lettering.js";

export const STEPS_PER_SIDE = 4096;
const MIDDLE_FROM_ANCHOR = { start: 0.5, middle: 0, end: -0.5 };
const EDGE = 3; // between a label and the frame, for its halo
const CELL_GAP = 3;
const LEAST_CELL_SIZE = 8;
const THEMED_ROLES = ["ink", "paper", "muted", "grid"];
const DASHES = { solid: "none", dashed: "5 3.5", dotted: "0.5 3" };

const paint = (/** @type {string | null} */ role) => (role ? `var(--svmw-${role})` : "none");

/**
 * In pixels from the top left of the plotting area.
 * @param {Numbers} xy
 * @param {number} index
 * @param {Size} size
 * @returns {[number, number]}
 */
export function pixelOf(xy, index, { width, height }) {
  const across = xy[2 * index] / STEPS_PER_SIDE;
  const up = xy[2 * index + 1] / STEPS_PER_SIDE;
  return [Math.round(across * width * 20) / 20, Math.round((1 - up) * height * 20) / 20];
}

/** As a path has it. @param {Numbers} xy @param {number} index @param {Size} size */
function pixelText(xy, index, size) {
  const [x, y] = pixelOf(xy, index, size);
  return `${x},${y}`; // several times as quick as an array's own text
}

/** @param {[number, number]} from @param {[number, number]} to @param {number} length */
function arrowhead([fromX, fromY], [x, y], length) {
  const angle = Math.atan2(y - fromY, x - fromX);
  /** @param {number} turn */
  const barb = (turn) => [x - length * Math.cos(angle + turn), y - length * Math.sin(angle + turn)];
  return `M${barb(0.45)}L${x},${y}L${barb(-0.45)}`;
}

/**
 * @param {string} d @param {PathLayer | PointsLayer} layer
 * @param {string | null} fill @param {string | null} stroke
 */
function shapeOf(d, { opacity, width }, fill, stroke, attributes = {}) {
  const style = `fill:${paint(fill)};stroke:${paint(stroke)}`;
  const opacities = { "fill-opacity": opacity, "stroke-opacity": opacity };
  return svg("path", { d, style, "stroke-width": width, ...opacities, ...attributes });
}

/** @param {PathLayer} layer @param {Size} size */
function drawPath(layer, size) {
  let d = "";
  let at = 0;
  for (const length of layer.lines) {
    for (let step = 0; step < length; step++) {
      d += (step ? "L" : "M") + pixelText(layer.xy, at++, size);
    }
    if (layer.arrow && length > 1) {
      const [before, tip] = [pixelOf(layer.xy, at - 2, size), pixelOf(layer.xy, at - 1, size)];
      d += arrowhead(before, tip, 5 + 2 * layer.width);
    }
  }
  return shapeOf(d, layer, layer.fill ? layer.colour : null, layer.colour, {
    "fill-opacity": layer.fill * layer.opacity,
    "stroke-dasharray": DASHES[layer.dash],
  });
}

/** A marker as moves from its centre. @param {number[][][]} shape @param {number} radius */
function markerMoves(shape, radius) {
  const r = Number(radius.toFixed(2));
  if (!shape.length) return `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
  let moves = "";
  let [lastX, lastY] = [0, 0];
  for (const line of shape) {
    for (const [index, [x, y]] of line.entries()) {
      moves += `${index ? "l" : "m"}${((x - lastX) * r).toFixed(2)},${((lastY - y) * r).toFixed(2)}`;
      [lastX, lastY] = [x, y];
    }
  }
  return moves;
}

/** @param {PointsLayer} layer @param {Size} size */
function drawPoints(layer, size) {
  const radii = layer.size;
  const shared = typeof radii === "number" ? markerMoves(layer.shape, radii) : "";
  let d = "";
  for (let index = 0; index < layer.xy.length / 2; index++) {
    const moves = typeof radii === "number" ? shared : markerMoves(layer.shape, radii[index]);
    d += `M${pixelText(layer.xy, index, size)}${moves}`;
  }
  const edge = layer.outline ?? (layer.filled ? null : layer.colour);
  return shapeOf(d, layer, layer.filled ? layer.colour : null, edge, { class: "svmw-points" });
}

/** The width that each tiled label may take. @param {TextLayer} layer @param {Size} size */
function cellRoom(layer, size) {
  const places = layer.strings.map((_, index) => pixelOf(layer.xy, index, size));
  const steps = places.slice(1).map(([x, y], before) => {
    return y === places[before][1] ? Math.abs(x - places[before][0]) : Infinity;
  });
  const gap = Math.max(CELL_GAP, layer.size - 9); // large digits need more, or two read as one
  return Math.max(Math.min(...steps) - gap, 1);
}

/** @typedef {{middle: number, down: number, length: number}} LabelSpot */

/** @param {LabelSpot} a @param {LabelSpot} b @param {number} size */
function areApart(a, b, size) {
  const isBeside = Math.abs(a.middle - b.middle) > (a.length + b.length) / 2 + 2;
  return isBeside || Math.abs(a.down - b.down) > size + 2 * EDGE;
}

/**
 * A label is whole or absent, as part of a number would read as another.
 * @param {TextLayer} layer @param {Size} size @param {Lettering} lettering
 */
function drawText(layer, size, lettering) {
  const { width, height } = size;
  const side = MIDDLE_FROM_ANCHOR[/** @type {"start" | "middle" | "end"} */ (layer.anchor)];
  const room = layer.tiled ? cellRoom(layer, size) : Infinity;
  const fitting = lettering.sizeFor(layer.strings, room, layer.size, LEAST_CELL_SIZE);
  /** @type {LabelSpot[]} */
  const placed = [];
  const labels = layer.strings.map((text, index) => ({ text, at: pixelOf(layer.xy, index, size) }));
  // Of two close points, the upper has its label above and the lower has its label below.
  labels.sort((a, b) => Math.sign(layer.offset[1]) * (a.at[1] - b.at[1]));
  const texts = labels.flatMap(({ text, at: [x, y] }) => {
    // Places are rounded, and a label may be pinned to the very edge.
    if (x < -0.5 || x > width + 0.5 || y < -0.5 || y > height + 0.5) return [];
    const [label, natural] = lettering.label(text, width - 2 * EDGE, fitting, { dy: "0.35em" });
    const length = Math.min(natural, room);
    if (length < natural) {
      label.setAttribute("textLength", `${length}`); // narrow digits read better than tiny ones
      label.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
    const middle = keptBetween(x + layer.offset[0] + side * length, EDGE, width - EDGE, length);
    const [usual, opposite] = [-1, 1].map((sign) => {
      const down = keptBetween(y + sign * layer.offset[1], EDGE, height - EDGE, fitting);
      return { middle, down, length };
    });
    /** @param {LabelSpot} own */
    const isClear = (own) => placed.every((other) => areApart(own, other, fitting));
    const spot = [usual, opposite].find(isClear) ?? usual;
    placed.push(spot);
    label.setAttribute("x", `${middle - side * length}`);
    label.setAttribute("y", `${spot.down}`);
    return [label];
  });
  // Colours made for marks are too faint for letters, on one theme or the other.
  const colour = `color-mix(in srgb, ${paint(layer.colour)} 72%, ${paint("ink")})`;
  const style = `fill:${colour};text-anchor:${layer.anchor}`;
  return svg("g", { class: layer.halo ? "svmw-halo" : "", style }, ...texts);
}

/** @param {Exclude<Layer, ImageLayer>} layer @param {Size} size @param {Lettering} lettering */
export function drawLayer(layer, size, lettering) {
  if (layer.kind === "path") return drawPath(layer, size);
  return layer.kind === "points" ? drawPoints(layer, size) : drawText(layer, size, lettering);
}

/** @param {number} place @param {string} role @param {number} opacity */
function gradientStop(place, role, opacity) {
  return `color-mix(in srgb, ${paint(role)} ${opacity * 100}%, transparent) ${place * 100}%`;
}

/** @type {WeakMap<Element, Record<string, string>>} */
const palettes = new WeakMap();

/**
 * Asking makes the browser work out the page's styles, so a colour that no theme changes is kept.
 * @param {string} role @param {Element} themed
 */
function colourOf(role, themed) {
  const kept = palettes.get(themed) ?? {};
  const colour = kept[role] || getComputedStyle(themed).getPropertyValue(`--svmw-${role}`);
  if (!THEMED_ROLES.includes(role)) palettes.set(themed, { ...kept, [role]: colour });
  return colour || "#888";
}

/** @type {Map<string, Uint32Array>} */
const colourTables = new Map();

/**
 * The colour of each of 255 levels; the 256th is clear.
 * @param {Scale} scale
 * @param {Element} themed
 */
function colourTable({ stops }, themed) {
  const colours = stops.map(([, role]) => colourOf(role, themed));
  const key = `${stops}${colours}`;
  let table = colourTables.get(key);
  if (table) return table;
  const canvas = html("canvas", { width: stops.length, height: 1 });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  for (const [index, colour] of colours.entries()) {
    context.fillStyle = colour;
    context.fillRect(index, 0, 1, 1);
  }
  const rgb = context.getImageData(0, 0, stops.length, 1).data;
  const bytes = new Uint8ClampedArray(1024);
  for (let level = 0, next = 1; level < 255; level++) {
    while (next < stops.length - 1 && stops[next][0] < level / 254) next++;
    const [[start, , startOpacity], [end, , endOpacity]] = [stops[next - 1], stops[next]];
    const share = Math.min(1, (level / 254 - start) / (end - start || 1));
    const [first, second] = [(1 - share) * startOpacity, share * endOpacity];
    for (let channel = 0; channel < 3; channel++) {
      const mixed = first * rgb[4 * next - 4 + channel] + second * rgb[4 * next + channel];
      bytes[4 * level + channel] = mixed / (first + second || 1);
    }
    bytes[4 * level + 3] = 255 * (first + second);
  }
  table = new Uint32Array(bytes.buffer);
  if (colourTables.size > 64) colourTables.clear();
  colourTables.set(key, table);
  return table;
}

/**
 * One canvas pixel for each cell; the browser does the stretching.
 * @param {HTMLCanvasElement} canvas
 * @param {ImageLayer} layer
 * @param {Element} themed
 */
export function drawImage(canvas, layer, themed) {
  const { width, height, levels } = layer;
  const [x0, y0, x1, y1] = layer.corners;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const table = colourTable(layer.scale, themed);
  for (let row = 0; row < height; row++) {
    const [from, to] = [row * width, (y1 > y0 ? height - 1 - row : row) * width];
    for (let column = 0; column < width; column++) {
      pixels[to + (x1 > x0 ? column : width - 1 - column)] = table[levels[from + column]];
    }
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  Object.assign(canvas.style, {
    left: `${100 * Math.min(x0, x1)}%`,
    bottom: `${100 * Math.min(y0, y1)}%`,
    width: `${100 * Math.abs(x1 - x0)}%`,
    height: `${100 * Math.abs(y1 - y0)}%`,
    imageRendering: layer.smooth || width > 100 ? "auto" : "pixelated",
  });
}

/** The legend's entry for a layer, if it has one. @param {Layer} layer */
export function drawKey(layer) {
  if (layer.kind === "image") {
    const { label, ends, stops } = layer.scale;
    const background = `linear-gradient(90deg,${stops.map((stop) => gradientStop(...stop))})`;
    const bar = html("span", { class: "svmw-bar", style: `background:${background}` });
    const scale = html("span", { class: "svmw-scale" }, ends[0], bar, ends[1]);
    return label ? html("span", {}, html("b", {}, label), scale) : null;
  }
  if (layer.kind === "text" || !layer.label) return null;
  const size = { width: layer.kind === "path" ? 16 : 12, height: 12 };
  /** @param {number[]} shares */
  const at = (shares) => new Float32Array(shares.map((share) => share * STEPS_PER_SIDE));
  let sample;
  if (layer.kind === "points") {
    // A key follows its marks' size and fading, as far as its room and legibility allow.
    const most = layer.filled && !layer.shape.length ? 4 : 5.2;
    const radius = typeof layer.size === "number" ? keptBetween(layer.size, 2.6, most) : 3.6;
    const opacity = Math.max(layer.opacity, 0.55);
    sample = drawPoints({ ...layer, xy: at([0.5, 0.5]), size: radius, opacity }, size);
  } else {
    const box = [0.1, 0.1, 0.9, 0.1, 0.9, 0.9, 0.1, 0.9, 0.1, 0.1];
    const xy = at(layer.fill ? box : [0, 0.5, 1, 0.5]);
    const width = Math.min(layer.width, 4);
    sample = drawPath({ ...layer, xy, width, lines: Int32Array.of(xy.length / 2) }, size);
  }
  return html("span", {}, svg("svg", { ...size, "aria-hidden": "true" }, sample), layer.label);
}

/** @import { Axes, Shared, Layer, Marks, PlotEntry } from "./types.js" */

import { html, setChildren, setText, svg } from "../dom.js";
import { Ahead } from "./ahead.js";
import { drawAxes, MARGIN } from "./axes.js";
import { drawImage, drawKey, drawLayer, pixelOf } from "./draw.js";
import { Gestures } from "./gestures.js";
import { Lettering } from "./lettering.js";
import { Rescaling } from "./rescaling.js";
import { Projection } from "./space.js";
import { Viewpoint } from "./zoom.js";
import { ZoomBar } from "./zoom-bar.js";

// All of a layer that its legend entry shows.
const LOOKS = "label colour shape filled outline width dash fill arrow scale stops ends".split(" ");
const [TITLE_SIZE, LEAST_TITLE_SIZE] = [13, 11];
const TITLE_BUTTON = 26; // the room that Enlarge takes on the title's line

/** One plot: a title, canvases under an SVG, and a legend. */
export class PlotView {
  /** @param {Shared} shared @param {PlotEntry} entry */
  constructor(shared, entry) {
    this.shared = shared;
    this.entry = entry;
    this.size = { width: 0, height: 0 };
    /** As Python sent them. @type {Layer[]} */
    this.sent = [];
    /** As they are drawn: flat, and with what the hand has done since. @type {Layer[]} */
    this.layers = [];
    this.ahead = new Ahead(this);
    /** Those on which `sent` lies. @type {Axes} */
    this.sentAxes = shared.part(entry.axes);
    /** Those on show, on which `layers` lie. */
    this.axes = this.sentAxes;
    this.viewpoint = new Viewpoint(this);
    /** @type {Map<Layer, SVGElement>} */
    this.drawn = new Map();
    /** @type {WeakMap<HTMLCanvasElement, Layer>} */
    this.painted = new WeakMap();
    this.lettering = new Lettering();
    this.bold = new Lettering(600);
    this.axesDrawn = "";
    this.legendDrawn = "";
    /** @type {Marks | null} */
    this.marked = null;

    this.title = html("figcaption");
    this.axesGroup = svg("g", { class: "svmw-axes" });
    // A label takes the pointer for its tooltip, but is no place in the plot.
    this.axesGroup.addEventListener("pointerdown", (event) => event.stopPropagation());
    this.images = html("div", { class: "svmw-images" });
    this.shapes = svg("svg", { class: "svmw-shapes", "aria-hidden": "true" });
    this.marks = svg("path", { class: "svmw-marks" });
    this.cursor = svg("path", { class: "svmw-cursor" });
    this.tip = html("div", { class: "svmw-tip", hidden: "" });
    const over = svg("svg", { class: "svmw-over", "aria-hidden": "true" });
    over.append(this.axesGroup, this.marks, this.cursor);
    this.area = html("div", { class: "svmw-area" }, this.images, this.shapes, over, this.tip);
    // In WebKit, `user-select` does not stop a drag that leaves the plot from selecting text.
    this.area.addEventListener("selectstart", (event) => event.preventDefault());
    const { top, right, bottom, left } = MARGIN;
    this.area.style.margin = `${top}px ${right}px ${bottom}px ${left}px`;
    this.legend = html("div", { class: "svmw-legend" });
    this.element = html("figure", { class: "svmw-plot" }, this.title, this.area, this.legend);

    this.resizes = new ResizeObserver(([{ contentRect }]) => {
      this.size = { width: contentRect.width, height: contentRect.height };
      this.lettering.family = this.bold.family = getComputedStyle(this.area).fontFamily;
      this.drawn.clear();
      this.axesDrawn = "";
      this.paint();
      // It changes the page's layout, which the host's own observers would report as a loop.
      requestAnimationFrame(() => {
        delete this.title.dataset.wrapped;
        this.fitTitle();
      });
    });
    this.resizes.observe(this.area);
    this.gestures = new Gestures(this);
    this.zoomBar = new ZoomBar(this);
  }

  /** @param {PlotEntry} entry */
  show(entry) {
    this.entry = entry;
    const earlier = this.sentAxes;
    this.sentAxes = this.shared.part(entry.axes);
    this.sent = entry.layers.map(this.shared.part);
    this.viewpoint.catchUp();
    this.ahead.catchUp(new Rescaling(earlier, this.sentAxes));
    setText(this.title, entry.title);
    this.area.style.aspectRatio = `${entry.aspect}`;
    this.showLegend();
    if (this.size.width) this.fitTitle();
    this.paint();
  }

  showLegend() {
    const looks = JSON.stringify(this.sent, LOOKS);
    if (looks === this.legendDrawn) return;
    this.legend.replaceChildren(...this.sent.map(drawKey).filter((key) => key !== null));
    this.legendDrawn = looks;
  }

  /** Says that the whole view is behind a point of this plot. @param {boolean} isWaiting */
  showWaiting(isWaiting) {
    if (this.area.hasAttribute("data-ahead") === isWaiting) return;
    this.area.toggleAttribute("data-ahead", isWaiting);
    const view = this.element.closest(".svmw-view");
    view?.toggleAttribute("data-behind", view.querySelector("[data-ahead]") !== null);
  }

  paint() {
    const [{ sentAxes, ahead }, axes] = [this, this.viewpoint.axes()];
    this.axes = axes;
    this.layers = axes.box
      ? new Projection(axes.box, ahead.angles).picture(this.sent)
      : ahead.layers();
    if (axes !== sentAxes) {
      const rescaling = new Rescaling(sentAxes, axes);
      this.layers = this.layers.map((layer) => rescaling.layer(layer));
    }
    if (this.size.width) {
      const drawing = `${this.entry.axes} ${[axes.x.low, axes.x.high, axes.y.low]}`;
      if (this.axesDrawn !== drawing) {
        this.axesGroup.replaceChildren(...drawAxes(this.axes, this.size, this.lettering));
      }
      this.axesDrawn = drawing;
      this.paintLayers();
    }
    this.zoomBar.refresh();
    this.mark(this.marked); // the plot under the pointer may have been painted before this one
    this.gestures.refresh(); // the tip under a still pointer stays current
  }

  /** A title shrinks before it wraps, and then keeps its second line, so that no plot jumps. */
  fitTitle() {
    const text = this.entry.title;
    const room = this.size.width + MARGIN.left + MARGIN.right - TITLE_BUTTON;
    const size = this.bold.sizeFor([text], room, TITLE_SIZE, LEAST_TITLE_SIZE);
    this.title.style.fontSize = `${size}px`;
    if (this.bold.width(text, size) > room) this.title.dataset.wrapped = "";
  }

  paintLayers() {
    const spare = [...this.images.querySelectorAll("canvas")];
    const canvases = [];
    const earlier = this.drawn;
    this.drawn = new Map();
    for (const layer of this.layers) {
      if (layer.kind === "image") {
        const canvas = spare.shift() ?? html("canvas");
        if (this.painted.get(canvas) !== layer) drawImage(canvas, layer, this.element);
        this.painted.set(canvas, layer);
        canvases.push(canvas);
      } else if (layer.xy.length) {
        this.drawn.set(layer, earlier.get(layer) ?? drawLayer(layer, this.size, this.lettering));
      }
    }
    setChildren(this.images, canvases);
    setChildren(this.shapes, [...this.drawn.values()]);
  }

  /** Ring the points, and outline the matrix rows, that are being pointed at. @param {Marks | null} marks */
  mark(marks) {
    this.marked = marks;
    let d = "";
    const { width, height } = this.size;
    for (const layer of marks ? this.layers : []) {
      for (const id of marks?.ids ?? []) {
        if (layer.kind === "points" && layer.link && layer.link.group === marks?.group) {
          const index = layer.link.ids.indexOf(id);
          const [x, y] = index < 0 ? [-1, -1] : pixelOf(layer.xy, index, this.size);
          const inView = x >= 0 && x <= width && y >= 0 && y <= height;
          if (inView) d += `M${x - 9},${y}a9,9 0 1 0 18,0a9,9 0 1 0 -18,0`;
        } else if (layer.kind === "image" && layer.cells?.group === marks?.group) {
          const row = layer.cells?.rows?.indexOf(id) ?? -1;
          const [, y0, x1, y1] = layer.corners;
          const y = (1 - y0 - ((row + 0.5) / layer.height) * (y1 - y0)) * height;
          if (row >= 0) d += `M${x1 * width + 1},${y}l4,-3v6z`;
        }
      }
    }
    this.marks.setAttribute("d", d);
  }

  dispose() {
    this.resizes.disconnect();
    this.ahead.dispose();
    this.viewpoint.dispose();
    this.zoomBar.dispose();
  }
}

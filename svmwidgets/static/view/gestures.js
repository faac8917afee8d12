/** @import { Action } from "../events.js" */
/** @import { PlotView } from "./plot.js" */
/** @import { Target } from "./pointing.js" */
/** @import { Angles } from "./types.js" */
import { randomName, shortNumber } from "../dom.js";
import { keptBetween } from "./lettering.js";
import { linkedPoints, namedPoint, pointAt, targetAt } from "./pointing.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, "flip" | "delete">} */
const EDITING_KEYS = { f: "flip", Delete: "delete", Backspace: "delete" };
const POINTING_HELP = "N and P go to the next and previous point, and the arrows move.";
const HELP = {
  none: POINTING_HELP,
  press: `${POINTING_HELP} Enter clicks, and Escape lets go.`,
  edit: `${POINTING_HELP} Enter clicks, Escape lets go, F flips, Delete deletes and Z undoes.`,
  orbit: "Drag, or use the arrows, to turn the view.",
};
const DEGREES_PER_PIXEL = 0.6;
const DOUBLE_CLICK = { milliseconds: 500, pixels: 4 };

/** Turns mouse, touch and keys on a plot into events for its study. */
export class Gestures {
  /** @param {PlotView} plot */
  constructor(plot) {
    this.plot = plot;
    this.gesture = "";
    /** Where the pointer or the keyboard's cursor is. @type {[number, number] | null} */
    this.place = null;
    /** @type {Target | null} */
    this.held = null;
    /** @type {{x: number, y: number, angles: Angles, moved: boolean} | null} */
    this.press = null;
    /** @type {{x: number, y: number, time: number, target: Target | null} | null} */
    this.lastClick = null;
    this.byKeyboard = false;

    const { area } = plot;
    area.tabIndex = 0;
    // JupyterLab would otherwise take these keys for its own commands, such as deleting the cell.
    area.dataset.lmSuppressShortcuts = "true";
    area.addEventListener("pointerdown", (event) => this.onDown(event));
    area.addEventListener("pointermove", (event) => this.onMove(event));
    area.addEventListener("pointerup", () => this.onUp());
    area.addEventListener("pointercancel", () => this.release());
    area.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.leave());
    area.addEventListener("blur", () => this.leave());
    area.addEventListener("keydown", (event) => this.onKey(event));
    // The notebook would move the focus to the cell, away from the plot.
    area.addEventListener("mousedown", (event) => event.stopPropagation());
  }

  get mode() {
    const { shared, axes, entry } = this.plot;
    return shared.isLive || axes.box ? entry.pointer : "none";
  }

  refresh() {
    const { area, entry } = this.plot;
    area.setAttribute("role", "application");
    area.setAttribute("aria-roledescription", "plot");
    area.setAttribute("aria-label", `${entry.title}. ${entry.summary} ${HELP[this.mode]}`);
    area.dataset.pointer = this.mode;
    const hasHandle = this.plot.layers.some((layer) => "link" in layer && layer.link?.draggable);
    area.dataset.handles = `${hasHandle && this.mode !== "none"}`;
    if (this.place) this.showPlace();
  }

  /** @param {number} [reach] */
  showPlace(reach = 9) {
    const { plot, place, held } = this;
    const current = held?.naming ? namedPoint(plot, held.naming) : null;
    const target = held ? current : place && targetAt(plot, ...place, reach);
    pointAt(plot, this.press?.moved ? null : target);
    plot.area.dataset.over = target?.draggable && this.mode !== "none" ? "handle" : "";
    const shown = place && this.byKeyboard;
    plot.cursor.setAttribute("d", shown ? `M${place}m-8,0h16m-8,-8v16` : "");
    return target;
  }

  /** @param {Target} point */
  holds({ naming: a }) {
    const b = this.held?.naming;
    if (!a || !b || a.group !== b.group || a.origin !== b.origin) return false;
    return (a.identity ?? a.id) === (b.identity ?? b.id);
  }

  /** @param {PointerEvent} event @returns {[number, number]} */
  placeOf(event) {
    const { area, size } = this.plot;
    const box = area.getBoundingClientRect();
    // Shares of the box, since slides and zoomed pages scale it.
    const across = (event.clientX - box.left) / box.width;
    return [across * size.width, ((event.clientY - box.top) / box.height) * size.height];
  }

  /** @param {number} x @param {number} y */
  shares(x, y) {
    const { width, height } = this.plot.size;
    return [keptBetween(x / width, 0, 1), keptBetween(1 - y / height, 0, 1)];
  }

  /** @param {number} x @param {number} y */
  coordinates(x, y) {
    const [{ axes }, [across, up]] = [this.plot, this.shares(x, y)];
    return {
      x: axes.x.low + across * (axes.x.high - axes.x.low),
      y: axes.y.low + up * (axes.y.high - axes.y.low),
    };
  }

  /** Gives the event's number. @param {Action} action @param {Target | null} [target] */
  send(action, target) {
    const { gesture, plot } = this;
    if (this.mode === "none") return 0;
    const seen = { plot: plot.entry.name, axes: plot.shared.sight?.axes, ...target?.naming };
    return plot.shared.send({ ...action, gesture, ...seen });
  }

  /** @param {number} azimuth @param {number} elevation */
  orbit(azimuth, elevation) {
    const [turn, tilt] = [azimuth, keptBetween(elevation, -90, 90)].map(Math.round);
    // A view that turns here needs nothing of Python, which hears only how the drag ended.
    const isUnderWay = this.press && this.plot.axes.box;
    const number = isUnderWay
      ? Infinity
      : this.send({ type: "orbit", azimuth: turn, elevation: tilt });
    this.plot.ahead.turn([turn, tilt], number);
  }

  /** @param {Target} held @param {number} x @param {number} y */
  drag(held, x, y) {
    const number = this.send({ type: "drag", ...this.coordinates(x, y) }, held);
    if (held.naming) this.plot.ahead.move(held.naming, this.shares(x, y), number, !!this.press);
  }

  /** @param {PointerEvent} event */
  onDown(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const [x, y] = this.placeOf(event);
    Object.assign(this, { place: [x, y], held: null, byKeyboard: false });
    const under = this.showPlace(event.pointerType === "touch" ? 18 : 9);
    if (this.mode === "none") return;
    const target = this.aimOf(event, x, y, under);
    this.gesture = randomName();
    this.plot.area.setPointerCapture(event.pointerId);
    this.press = { x, y, angles: this.plot.ahead.angles, moved: false };
    if (this.mode === "orbit") return;
    this.held = target?.draggable ? target : null;
    this.send({ type: "press", ...this.coordinates(x, y) }, target);
  }

  /**
   * Both halves of a double click mean one point, even if the first has just deleted it.
   * @param {PointerEvent} event @param {number} x @param {number} y @param {Target | null} under
   */
  aimOf({ timeStamp: time, pointerType }, x, y, under) {
    const last = this.lastClick;
    const reach = DOUBLE_CLICK.pixels * (pointerType === "touch" ? 3 : 1);
    const isSecond =
      last &&
      time - last.time < DOUBLE_CLICK.milliseconds &&
      Math.hypot(x - last.x, y - last.y) <= reach &&
      last.target?.group === "point";
    const target = isSecond ? last.target : under;
    this.lastClick = isSecond ? null : { x, y, time, target };
    return target;
  }

  onUp() {
    const { press, held } = this;
    // Only now is it clear that a press on a handle was meant as a click at that place.
    if (press && !press.moved && held && held.group !== "point") {
      this.send({ type: "tap", ...this.coordinates(press.x, press.y) });
    }
    if (press?.moved) this.lastClick = null;
    this.release();
  }

  /** @param {PointerEvent} event */
  onMove(event) {
    if (!event.isPrimary) return;
    const [x, y] = this.placeOf(event);
    const { press } = this;
    Object.assign(this, { place: [x, y], byKeyboard: false, held: press && this.held });
    if (press && (press.moved || Math.hypot(x - press.x, y - press.y) > 3)) {
      const [across, down, { held }] = [x - press.x, y - press.y, this];
      press.moved = true;
      if (this.mode === "orbit") {
        const [azimuth, elevation] = press.angles;
        this.orbit(azimuth - across * DEGREES_PER_PIXEL, elevation + down * DEGREES_PER_PIXEL);
      } else if (held) {
        this.drag(held, held.x + across, held.y + down);
      }
    }
    this.showPlace();
  }

  release() {
    const dragged = this.press?.moved;
    this.press = this.held = null;
    const { ahead } = this.plot;
    if (ahead.turning?.number === Infinity) this.orbit(...ahead.angles);
    ahead.letGo();
    if (dragged) this.showPlace();
  }

  leave() {
    if (this.press) return;
    this.place = this.held = this.lastClick = null;
    this.showPlace();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const modified = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z");
    if (modified || (event.shiftKey && key === "Enter")) return;
    if (!this.act(key, event.shiftKey ? 20 : 4)) return;
    event.preventDefault();
    event.stopPropagation();
    this.byKeyboard = this.mode !== "orbit";
    this.lastClick = null;
    const target = this.showPlace();
    const at = this.place && this.coordinates(...this.place);
    const position = at && this.byKeyboard ? `${shortNumber(at.x)}, ${shortNumber(at.y)}` : "";
    this.plot.shared.say(`${target?.text() ?? ""} ${position}`);
  }

  /** Returns whether the key means anything here. @param {string} key @param {number} stride */
  act(key, stride) {
    const { plot } = this;
    const [x, y] = this.place ?? [plot.size.width / 2, plot.size.height / 2];
    if (key in ARROWS) {
      this.nudge(x, y, ARROWS[key][0] * stride, ARROWS[key][1] * stride);
    } else if (key === "n" || key === "p") {
      this.holdNext(key === "n" ? 1 : -1);
    } else if (key === "Escape" && this.held) {
      this.held = null;
    } else if (key === "Enter" || key === " ") {
      const target = this.held ?? targetAt(plot, x, y, 6);
      this.gesture = randomName();
      this.place = [x, y];
      this.send({ type: "press", ...this.coordinates(x, y) }, target);
      this.gesture = randomName();
    } else if (this.mode === "edit" && key === "z") {
      this.held = null;
      this.send({ type: "click", name: "undo" });
    } else if (this.mode === "edit" && key in EDITING_KEYS) {
      const target = this.held ?? targetAt(plot, x, y, 9);
      this.gesture = randomName();
      if (target?.isPoint) this.send({ type: EDITING_KEYS[key] }, target);
      this.gesture = randomName();
      if (key !== "f") this.held = null;
    } else {
      return false;
    }
    return true;
  }

  /** @param {number} x @param {number} y @param {number} across @param {number} down */
  nudge(x, y, across, down) {
    if (this.mode === "orbit") {
      const [azimuth, elevation] = this.plot.ahead.angles;
      this.orbit(azimuth - 1.25 * across, elevation + 1.25 * down);
      return;
    }
    const { width, height } = this.plot.size;
    this.place = [keptBetween(x + across, 0, width), keptBetween(y + down, 0, height)];
    if (this.mode === "none" || !this.held?.draggable) this.held = null;
    if (this.held) this.drag(this.held, ...this.place);
  }

  /** @param {number} direction */
  holdNext(direction) {
    const points = linkedPoints(this.plot);
    // Handles such as a query point come first, since there may be hundreds of the rest.
    const rank = (/** @type {Target} */ point) => Number(point.group === "point");
    points.sort(
      (a, b) => rank(a) - rank(b) || a.group.localeCompare(b.group) || a.ids[0] - b.ids[0],
    );
    const now = points.findIndex((point) => this.holds(point));
    const next = points.at(now < 0 ? Math.min(direction, 0) : (now + direction) % points.length);
    if (!next) return;
    this.gesture = randomName();
    Object.assign(this, { held: next, place: [next.x, next.y] });
    this.send({ type: "select" }, next);
  }
}

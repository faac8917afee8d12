/** @import { Action } from "../events.js" */
/** @import { PlotView } from "./plot.js" */
/** @import { Target } from "./pointing.js" */
/** @import { Angles } from "./types.js" */
import { randomName } from "../dom.js";
import { Keys } from "./keys.js";
import { keptBetween } from "./lettering.js";
import { Navigation, ZOOM_HELP } from "./navigation.js";
import { answerBy, handleBroughtTo, namedPoint, pointAt, targetAt } from "./pointing.js";

const POINTING_HELP = "N and P go to the next and previous point, and the arrows move.";
const HELP = {
  none: POINTING_HELP,
  press: `${POINTING_HELP} Enter clicks, and Escape lets go.`,
  edit: `${POINTING_HELP} Enter clicks, Escape lets go, F flips, Delete deletes and Z undoes.`,
  orbit: "Drag, or use the arrows, to turn the view.",
};
const DEGREES_PER_PIXEL = 0.6;
const DOUBLE_CLICK = { milliseconds: 500, pixels: 4 };
// Pixels by which a press may slip and still be a click.
const SLIP = { drag: 3, pan: 6, touch: 8 };
// A finger that has rested this long has picked up what is under it, whichever way it then goes.
const HOLD_MILLISECONDS = 250;
const MIDDLE_BUTTON = 1;

/**
 * A pointer that is down. Its `click` waits for it to go up, if it may yet be a swipe or a pan.
 * @typedef {{x: number, y: number, angles: Angles, moved: boolean, slip: number,
 *   click: (() => void) | null, pannedTo: number[] | null, maySwipeUntil: number}} Press
 */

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
    /** @type {Press | null} */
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
    area.addEventListener("pointerup", (event) => event.isPrimary && this.onUp());
    area.addEventListener("pointercancel", () => this.abandon());
    area.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.leave());
    area.addEventListener("blur", () => this.leave());
    // The notebook would move the focus to the cell, away from the plot.
    area.addEventListener("mousedown", (event) => {
      event.stopPropagation();
      if (event.button === MIDDLE_BUTTON && this.press) event.preventDefault(); // or it scrolls
    });
    this.navigation = new Navigation(this);
    this.keys = new Keys(this);
  }

  get mode() {
    const { shared, axes, entry } = this.plot;
    return shared.isLive || axes.box ? entry.pointer : "none";
  }

  refresh() {
    const { area, entry, axes } = this.plot;
    const help = axes.zoom ? `${HELP[this.mode]} ${ZOOM_HELP}` : HELP[this.mode];
    area.setAttribute("role", "application");
    area.setAttribute("aria-roledescription", "plot");
    area.setAttribute("aria-label", `${entry.title}. ${entry.summary} ${help}`);
    area.dataset.pointer = this.mode;
    if (this.place) this.showPlace();
  }

  /** @param {number} [reach] */
  showPlace(reach = 9) {
    const { plot, place, held } = this;
    const current = held?.naming ? namedPoint(plot, held.naming) : null;
    const target = held ? current : place && targetAt(plot, ...place, reach);
    pointAt(plot, this.press?.moved ? null : target);
    const isHandle = target?.draggable && this.mode !== "none";
    plot.area.dataset.over = answerBy(plot.shared, target) ? "answer" : isHandle ? "handle" : "";
    const shown = place && this.byKeyboard;
    plot.cursor.setAttribute("d", shown ? `M${place}m-8,0h16m-8,-8v16` : "");
    return target;
  }

  /** @param {{clientX: number, clientY: number}} event @returns {[number, number]} */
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
  send(action, target, axes = this.plot.shared.sight?.axes) {
    const { gesture, plot } = this;
    const answer = action.type === "press" && answerBy(plot.shared, target);
    if (answer) return plot.shared.send(answer);
    if (this.mode === "none") return 0;
    const seen = { plot: plot.entry.name, axes, ...target?.naming };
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
    const { plot, mode } = this;
    const { zoom } = plot.axes;
    const isMiddle = event.button === MIDDLE_BUTTON && !!zoom;
    if ((event.button !== 0 && !isMiddle) || !event.isPrimary) return;
    const [[x, y], isFinger] = [this.placeOf(event), event.pointerType === "touch"];
    Object.assign(this, { place: [x, y], held: null, byKeyboard: false });
    // A finger on empty space may be about to scroll the page.
    const under =
      this.showPlace(isFinger ? 18 : 9) ?? (isFinger ? null : handleBroughtTo(plot, x, y));
    const isAnswer = Boolean(answerBy(plot.shared, under)); // unless it turns out to be a drag
    if (mode === "none" && !zoom && !isAnswer) return;
    const target = this.aimOf(event, x, y, under);
    const { tool = "move", axes } = plot.shared.sight ?? {};
    // A finger that could not move the point is free to scroll the page.
    const isStuck = isFinger && target?.group === "point" && ["flip", "delete"].includes(tool);
    const grabs = target?.draggable && mode !== "none" && mode !== "orbit" && !isStuck;
    const isFree = mode === "none" || !(grabs || tool.startsWith("add"));
    const pans = zoom && !isFinger && (isFree || isMiddle || event.shiftKey);
    const at = this.coordinates(x, y);
    const click = () => this.send({ type: "press", ...at }, target, axes);
    const waits = isAnswer || (mode !== "orbit" && (pans || event.pointerType !== "mouse"));
    const isPresented = plot.area.closest("[data-presenting]");
    this.gesture = randomName();
    this.held = grabs && !pans ? target : null;
    plot.area.setPointerCapture(event.pointerId);
    this.press = {
      x,
      y,
      angles: plot.ahead.angles,
      moved: false,
      slip: pans ? SLIP.pan : waits || isFinger ? SLIP.touch : SLIP.drag,
      click: waits && !isMiddle ? click : null,
      pannedTo: pans ? [x, y] : null,
      maySwipeUntil: isFinger && !isPresented ? event.timeStamp + HOLD_MILLISECONDS : 0,
    };
    if (!waits && mode !== "orbit") click();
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
    if (press && !press.moved) press.click?.();
    // Only now is it clear that a press on a handle was meant as a click at that place.
    if (press && !press.moved && held && held.group !== "point") {
      this.send({ type: "tap", ...this.coordinates(press.x, press.y) });
    }
    if (press?.moved) this.lastClick = null;
    this.release();
  }

  /** @param {PointerEvent} event */
  onMove(event) {
    if (!event.isPrimary || (event.pointerType === "touch" && this.navigation.pinch)) return;
    const [x, y] = this.placeOf(event);
    const { press } = this;
    Object.assign(this, { place: [x, y], byKeyboard: false, held: press && this.held });
    if (press && (press.moved || Math.hypot(x - press.x, y - press.y) > press.slip)) {
      const [across, down, { held }] = [x - press.x, y - press.y, this];
      const isQuick = !press.moved && event.timeStamp < press.maySwipeUntil;
      if (isQuick && Math.abs(down) > Math.abs(across)) return this.abandon(); // a swipe
      press.moved = true;
      if (this.mode === "orbit") {
        const [azimuth, elevation] = press.angles;
        this.orbit(azimuth - across * DEGREES_PER_PIXEL, elevation + down * DEGREES_PER_PIXEL);
      } else if (press.pannedTo) {
        this.plot.area.toggleAttribute("data-panning", true);
        this.navigation.pan(press.pannedTo, [x, y]);
        press.pannedTo = [x, y];
      } else if (held) {
        this.drag(held, held.x + across, held.y + down);
      }
    }
    this.showPlace();
  }

  release() {
    const dragged = this.press?.moved;
    this.press = this.held = null;
    const { ahead, area } = this.plot;
    area.toggleAttribute("data-panning", false);
    if (ahead.turning?.number === Infinity) this.orbit(...ahead.angles);
    ahead.letGo();
    if (dragged) this.showPlace();
  }

  /** The press has turned out to be a scroll or a pinch. */
  abandon() {
    this.release();
    this.leave();
  }

  leave() {
    if (this.press) return;
    this.place = this.held = this.lastClick = null;
    this.showPlace();
  }
}

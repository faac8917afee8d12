/** @import { Gestures } from "./gestures.js" */
/** @import { Target } from "./pointing.js" */
import { randomName, shortNumber } from "../dom.js";
import { keptBetween } from "./lettering.js";
import { isInView, linkedPoints, namedPoint, targetAt } from "./pointing.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, "flip" | "delete">} */
const EDITING_KEYS = { f: "flip", Delete: "delete", Backspace: "delete" };

/** Does by key all that a pointer does on a plot. */
export class Keys {
  /** @param {Gestures} hand */
  constructor(hand) {
    this.hand = hand;
    this.plot = hand.plot;
    this.plot.area.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { hand } = this;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const modified = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z");
    if (modified || (event.shiftKey && key === "Enter")) return;
    const isLook = this.look(key);
    // On one of the plot's buttons, Enter and the rest are the button's own.
    if (!isLook && !(event.target === this.plot.area && this.act(key, event.shiftKey ? 20 : 4))) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    if (isLook) return this.plot.shared.say(this.plot.viewpoint.text());
    hand.byKeyboard = hand.mode !== "orbit";
    hand.lastClick = null;
    const target = hand.showPlace();
    const at = hand.place && hand.coordinates(...hand.place);
    const position = at && hand.byKeyboard ? `${shortNumber(at.x)}, ${shortNumber(at.y)}` : "";
    this.plot.shared.say(`${target?.text() ?? ""} ${position}`);
  }

  /** Returns whether the key moves the view. A held point stays held while it shows. @param {string} key */
  look(key) {
    const { hand } = this;
    const { plot, held } = hand;
    if (hand.press || !hand.navigation.act(key, hand.byKeyboard ? hand.place : null)) return false;
    const point = held?.naming && namedPoint(plot, held.naming);
    if (point && isInView(plot, point.x, point.y)) hand.place = [point.x, point.y];
    else hand.held = null;
    hand.showPlace();
    return true;
  }

  /** Returns whether the key means anything here. @param {string} key @param {number} stride */
  act(key, stride) {
    const { hand, plot } = this;
    const [x, y] = hand.place ?? [plot.size.width / 2, plot.size.height / 2];
    if (key in ARROWS) {
      this.nudge(x, y, ARROWS[key][0] * stride, ARROWS[key][1] * stride);
    } else if (key === "n" || key === "p") {
      this.holdNext(key === "n" ? 1 : -1);
    } else if (key === "Escape" && hand.held) {
      hand.held = null;
    } else if (key === "Enter" || key === " ") {
      const target = hand.held ?? targetAt(plot, x, y, 6);
      hand.gesture = randomName();
      hand.place = [x, y];
      hand.send({ type: "press", ...hand.coordinates(x, y) }, target);
      hand.gesture = randomName();
    } else if (hand.mode === "edit" && key === "z") {
      hand.held = null;
      hand.send({ type: "click", name: "undo" });
    } else if (hand.mode === "edit" && key in EDITING_KEYS) {
      const target = hand.held ?? targetAt(plot, x, y, 9);
      hand.gesture = randomName();
      if (target?.isPoint) hand.send({ type: EDITING_KEYS[key] }, target);
      hand.gesture = randomName();
      if (key !== "f") hand.held = null;
    } else {
      return false;
    }
    return true;
  }

  /** @param {number} x @param {number} y @param {number} across @param {number} down */
  nudge(x, y, across, down) {
    const { hand } = this;
    if (hand.mode === "orbit") {
      const [azimuth, elevation] = this.plot.ahead.angles;
      hand.orbit(azimuth - 1.25 * across, elevation + 1.25 * down);
      return;
    }
    const { width, height } = this.plot.size;
    hand.place = [keptBetween(x + across, 0, width), keptBetween(y + down, 0, height)];
    // At the edge of a moved view, the cursor pushes it along.
    if (this.plot.viewpoint.state?.isMoved) hand.navigation.pan([x + across, y + down], hand.place);
    if (hand.mode === "none" || !hand.held?.draggable) hand.held = null;
    if (hand.held) hand.drag(hand.held, ...hand.place);
  }

  /** @param {number} direction */
  holdNext(direction) {
    const { hand } = this;
    const points = linkedPoints(this.plot);
    // Handles such as a query point come first, since there may be hundreds of the rest.
    const rank = (/** @type {Target} */ point) => ["point", "test point"].indexOf(point.group);
    points.sort(
      (a, b) => rank(a) - rank(b) || a.group.localeCompare(b.group) || a.ids[0] - b.ids[0],
    );
    const now = points.findIndex((point) => this.holds(point));
    const found = points.at(now < 0 ? Math.min(direction, 0) : (now + direction) % points.length);
    const next = found && this.broughtIntoView(found);
    if (!next) return;
    hand.gesture = randomName();
    Object.assign(hand, { held: next, place: [next.x, next.y] });
    hand.send({ type: "select" }, next);
  }

  /** @param {Target} point */
  broughtIntoView(point) {
    const { hand, plot } = this;
    if (!plot.axes.zoom || !point.naming || isInView(plot, point.x, point.y)) return point;
    hand.navigation.pan([point.x, point.y], [plot.size.width / 2, plot.size.height / 2]);
    return namedPoint(plot, point.naming);
  }

  /** @param {Target} point */
  holds({ naming: a }) {
    const { hand } = this;
    const b = hand.held?.naming;
    if (!a || !b || a.group !== b.group || a.origin !== b.origin) return false;
    return (a.identity ?? a.id) === (b.identity ?? b.id);
  }
}

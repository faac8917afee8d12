/** @import { Gestures } from "./gestures.js" */
import { keptBetween } from "./lettering.js";

export const ZOOM_STEP = 1.5;
export const ZOOM_HELP = "Plus and minus zoom, W, A, S and D pan, and 0 resets the view.";
/** @type {Record<string, number>} */
const ZOOM_KEYS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, _: 1 / ZOOM_STEP };
/** Where each looks, as shares of the plot's sides. @type {Record<string, number[]>} */
const PAN_KEYS = { w: [0.5, 0.6], a: [0.4, 0.5], s: [0.5, 0.4], d: [0.6, 0.5] };
const PIXELS_BY_WHEEL_MODE = [1, 16, 400];
// A pinch on a trackpad comes as small turns of this scale, and a mouse's notch as one large turn.
const [PIXELS_PER_E_FOLD, MOST_WHEEL_PIXELS] = [100, 25];

/** Moves a plot's view by the wheel, two fingers, keys and drags, and leaves scrolling alone. */
export class Navigation {
  /** @param {Gestures} gestures */
  constructor(gestures) {
    this.gestures = gestures;
    this.plot = gestures.plot;
    /** Two fingers, as they last were. @type {{middle: number[], spread: number} | null} */
    this.pinch = null;
    const { area } = this.plot;
    // A long press would otherwise open a menu, and end the drag that it begins.
    area.addEventListener("contextmenu", (event) => {
      if (gestures.held && gestures.press?.maySwipeUntil) event.preventDefault();
    });
    area.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    for (const type of /** @type {const} */ (["touchstart", "touchmove"])) {
      area.addEventListener(type, (event) => this.onTouch(event), { passive: false });
    }
  }

  /** From the bottom left, and past 0 or 1 outside the plot. @param {number[]} place in pixels */
  sharesOf([x, y]) {
    return [x / this.plot.size.width, 1 - y / this.plot.size.height];
  }

  /** @param {number[]} from @param {number[]} to in pixels */
  pan(from, to) {
    this.plot.viewpoint.move(1, this.sharesOf(from), this.sharesOf(to));
  }

  /** @param {WheelEvent} event */
  onWheel(event) {
    const { gestures, plot } = this;
    if (!(event.ctrlKey || event.metaKey) || !plot.viewpoint.zoom) return;
    event.preventDefault();
    const pixels = event.deltaY * PIXELS_BY_WHEEL_MODE[event.deltaMode];
    const turn = keptBetween(pixels, -MOST_WHEEL_PIXELS, MOST_WHEEL_PIXELS);
    const about = gestures.shares(...gestures.placeOf(event));
    plot.viewpoint.move(Math.exp(-turn / PIXELS_PER_E_FOLD), about);
  }

  /** Only here can a page be told not to scroll, once it is known where a finger is. @param {TouchEvent} event */
  onTouch(event) {
    const { gestures, plot, pinch } = this;
    this.pinch = null;
    if (!event.cancelable) return; // the page is scrolling already
    const isDragging = gestures.held && gestures.press?.moved;
    const fingers = [...event.targetTouches].map((touch) => gestures.placeOf(touch));
    if (fingers.length < 2 || !plot.viewpoint.zoom || isDragging) {
      const hasHold = gestures.held || gestures.mode === "orbit";
      if (hasHold && gestures.press?.moved) event.preventDefault();
      return;
    }
    event.preventDefault();
    gestures.abandon();
    const [[x, y], [u, v]] = fingers;
    const middle = this.sharesOf([(x + u) / 2, (y + v) / 2]);
    const spread = Math.max(Math.hypot(x - u, y - v), 1);
    if (fingers.length > 2) return;
    this.pinch = { middle, spread };
    if (pinch && event.type === "touchmove") {
      plot.viewpoint.move(spread / pinch.spread, pinch.middle, middle);
    }
  }

  /** Returns whether the key moves the view. @param {string} key @param {number[] | null} about in pixels */
  act(key, about) {
    const { viewpoint } = this.plot;
    if (!viewpoint.zoom) return false;
    if (key in ZOOM_KEYS) viewpoint.move(ZOOM_KEYS[key], about ? this.sharesOf(about) : undefined);
    else if (key in PAN_KEYS) viewpoint.move(1, PAN_KEYS[key], [0.5, 0.5]);
    else if (key === "0") viewpoint.goBack();
    else return false;
    return true;
  }
}

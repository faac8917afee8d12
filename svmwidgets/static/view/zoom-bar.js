/** @import { PlotView } from "./plot.js" */
import { html, lineIcon, setText } from "../dom.js";
import { STEPS_PER_SIDE } from "./draw.js";
import { keptBetween } from "./lettering.js";
import { ZOOM_STEP } from "./navigation.js";
import { Rescaling } from "./rescaling.js";

const ZOOM_PATIENCE_MILLISECONDS = 400;
const ZOOM_HINT = "or pinch, or turn the wheel with Ctrl or ⌘";

/** What a plot shows of its zoom: the buttons, and what is out of view or not yet computed. */
export class ZoomBar {
  /** @param {PlotView} plot */
  constructor(plot) {
    this.plot = plot;
    const { viewpoint, area } = plot;
    this.shrink = this.button("Zoom out", `Zoom out (−), ${ZOOM_HINT}`, "M2,6h8", () =>
      viewpoint.move(1 / ZOOM_STEP),
    );
    this.grow = this.button("Zoom in", `Zoom in (+), ${ZOOM_HINT}`, "M2,6h8M6,2v8", () =>
      viewpoint.move(ZOOM_STEP),
    );
    const arrow = "M4,1.5L1.5,4L4,6.5M1.5,4H7.25a3.25,3.25 0 0 1 0,6.5H4";
    this.back = this.button("Reset view", "Show the whole plot again (0)", arrow, () => {
      area.focus({ preventScroll: true }); // the button is about to go
      viewpoint.goBack();
    });
    this.back.className = "svmw-zoom-back";
    this.back.append("Reset view");
    this.veil = html("div", { class: "svmw-unknown", hidden: "" });
    this.note = html("div", { class: "svmw-zoom-note", hidden: "" });
    const steps = html("div", { class: "svmw-zoom-steps" }, this.shrink, this.grow);
    this.element = html("div", { class: "svmw-zoom" }, this.veil, this.note, steps, this.back);
    /** Since the frame that has the axes `behind`. @type {{behind: unknown, timer: number, isLong: boolean} | null} */
    this.wait = null;
  }

  /** @param {string} name @param {string} title @param {string} icon @param {() => void} act */
  button(name, title, icon, act) {
    const button = html("button", { type: "button", "aria-label": name, title }, lineIcon(icon));
    // The plot would take these for a press at this place, and the notebook for its own commands.
    for (const type of ["pointerdown", "pointermove"]) {
      button.addEventListener(type, (event) => event.stopPropagation());
    }
    button.dataset.lmSuppressShortcuts = "true";
    button.addEventListener("pointerenter", () => this.plot.gestures.leave());
    button.addEventListener("click", () => {
      act();
      this.plot.shared.say(this.plot.viewpoint.text());
    });
    return button;
  }

  refresh() {
    const { area, viewpoint, axes, sentAxes, shared } = this.plot;
    const { state } = viewpoint;
    if (!state) {
      this.element.remove();
      delete area.dataset.zoom;
      return;
    }
    if (!this.element.parentNode) area.append(this.element);
    area.dataset.zoom = state.isMoved ? "moved" : "whole";
    this.back.hidden = !state.isMoved;
    // Not `disabled`, which would drop the focus at the last step.
    this.grow.setAttribute("aria-disabled", `${!state.canGrow}`);
    this.shrink.setAttribute("aria-disabled", `${!state.canShrink}`);
    const isAhead = shared.isLive && axes !== sentAxes;
    this.showUnknown(isAhead);
    this.watch(isAhead ? sentAxes : null);
    const beyond = state.isMoved ? 0 : this.countBeyond();
    const unseen = beyond ? `${beyond} ${beyond > 1 ? "points" : "point"} out of view` : "";
    setText(this.note, this.wait?.isLong ? "Waiting for Python…" : unseen);
    this.note.hidden = !this.note.textContent;
  }

  /** Hatches all that lies outside what Python has drawn. @param {boolean} isAhead */
  showUnknown(isAhead) {
    this.veil.hidden = !isAhead;
    if (!isAhead) return;
    const known = new Rescaling(this.plot.sentAxes, this.plot.axes).shares([0, 0, 1, 1]);
    const [left, bottom, right, top] = known.map(
      (share, at) => `${100 * keptBetween(at & 1 ? 1 - share : share, 0, 1)}%`,
    );
    const hole = `${left} ${top},${right} ${top},${right} ${bottom},${left} ${bottom},${left} ${top}`;
    this.veil.style.clipPath = `polygon(evenodd,0 0,100% 0,100% 100%,0 100%,0 0,${hole})`;
  }

  /** Notes when the view has been ahead of the same frame for long. @param {unknown} behind */
  watch(behind) {
    if (behind === (this.wait?.behind ?? null)) return;
    clearTimeout(this.wait?.timer);
    const tell = () => {
      if (this.wait) this.wait.isLong = true;
      this.refresh();
    };
    const timer = behind ? setTimeout(tell, ZOOM_PATIENCE_MILLISECONDS) : 0;
    this.wait = behind ? { behind, timer, isLong: false } : null;
  }

  /** A point past the limits still shapes the fit, so it must not go unmentioned. */
  countBeyond() {
    const ids = new Set();
    const isBeyond = (/** @type {number} */ steps) => steps < -1 || steps > STEPS_PER_SIDE + 1;
    for (const layer of this.plot.layers) {
      if (layer.kind !== "points" || layer.link?.group !== "point") continue;
      for (let at = 0; at < layer.xy.length; at++) {
        if (isBeyond(layer.xy[at])) ids.add(layer.link.ids[at >> 1]);
      }
    }
    return ids.size;
  }

  dispose() {
    this.watch(null);
  }
}

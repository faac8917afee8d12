/** @import { AnyModel } from "@anywidget/types" */
import { randomName } from "../../dom.js";

const REPEAT_MILLISECONDS = 1500;

/**
 * Asks the kernel for one slice of work after another, for as long as the frame is interim.
 * It rests once the last view has gone, as when the panel's cell is run again.
 */
export class Refiner {
  /** Names the one request whose answer is awaited. */
  ticket = "";
  turn = 0;
  timer = 0;
  views = 0;
  isUnwanted = false;

  /** @param {AnyModel} model */
  constructor(model) {
    this.model = model;
    const onFrame = () => model.get("frame").refine !== this.turn && this.ask();
    model.on("change:frame", onFrame);
    model.on("msg:custom", ({ ticket }) => ticket === this.ticket && this.ask());
    onFrame();
  }

  /** @param {AbortSignal} signal ends the view */
  addView(signal) {
    this.views++;
    signal.addEventListener("abort", () => {
      this.isUnwanted = !--this.views;
    });
    if (!this.isUnwanted) return;
    this.isUnwanted = false;
    this.ask();
  }

  /**
   * An interrupt or a broken connection can lose an answer, so it asks again, ever more seldom.
   * @param {number} repeats
   */
  ask(repeats = 0) {
    clearTimeout(this.timer);
    this.turn = this.model.get("frame").refine;
    if (!this.turn || this.isUnwanted) return;
    this.ticket = randomName();
    try {
      this.model.send({ refine: this.turn, ticket: this.ticket, repeats });
    } catch {
      return; // the kernel has gone, which the view says
    }
    this.timer = setTimeout(() => this.ask(repeats + 1), REPEAT_MILLISECONDS * 2 ** repeats);
  }
}

/** @import { AnyModel } from "@anywidget/types" */
/** @import { Control } from "../../controls/controls.js" */
/** @import { Report } from "../host.js" */
import { debounced } from "../../dom.js";
import { NotebookHost } from "./host.js";

const LOST_MILLISECONDS = 2000;
const PAUSE_MILLISECONDS = 120;

/**
 * A panel in marimo, with its controls, through `widgets/marimo_host.py`.
 *
 * marimo runs other cells after every change of a trait, so events go as custom messages, one in
 * flight at a time. The only trait that is set here says that there is something to react to.
 */
export class MarimoHost extends NotebookHost {
  /** The number of the last event that has left. */
  posted = 0;
  /** When it left, while the kernel has not yet taken it. */
  postedAt = -Infinity;

  /** @param {AnyModel} model @param {AbortSignal} signal */
  constructor(model, signal) {
    super(model);
    model.on("msg:custom", ({ took, reacting }) => {
      if (reacting) model.send({ reacted: true }); // it is read once those cells have run
      if (took?.[0] !== this.client || took[1] !== this.posted) return;
      this.postedAt = -Infinity;
      this.flush();
    });
    // Only once the hand pauses, so that a slow cell does not hold up a drag.
    const announce = debounced(() => this.announce(), PAUSE_MILLISECONDS, signal);
    model.on("change:frame", announce);
    announce();
  }

  announce() {
    const { revision, refine } = this.model.get("frame");
    if (refine || this.unconfirmed().length || revision === this.model.get("announced")) return;
    this.model.set("announced", revision);
    this.model.save_changes();
  }

  /** @param {Report} report @param {AbortSignal} signal */
  subscribe(report, signal) {
    /** @type {[Control[] | null, number]} */
    let shown = [null, 0];
    super.subscribe((update) => {
      const controls = this.model.get("controls");
      // Showing them again after a mere refinement would disturb an open menu.
      if (!update.frame || (controls === shown[0] && this.seen === shown[1])) return report(update);
      shown = [controls, this.seen];
      const busy = this.unconfirmed().flatMap((event) => ("name" in event ? [event.name] : []));
      report({ ...update, controls, busy });
    }, signal);
  }

  post() {
    if (performance.now() - this.postedAt > LOST_MILLISECONDS) this.flush();
  }

  /** Messages may overtake each other, so each has all the events that are not confirmed. */
  flush() {
    if (this.posted === this.count) return;
    [this.posted, this.postedAt] = [this.count, performance.now()];
    this.model.send({ client: this.client, events: this.unconfirmed(), last: this.posted });
  }
}

/** @import { Frame, PlotEntry, Progress, Root, Shared, TableEntry } from "./types.js" */

import { debounced, html, setChildren, setText } from "../dom.js";
import { MARGIN } from "./axes.js";
import { showWords } from "./math.js";
import { PlotView } from "./plot.js";
import { TableView } from "./table.js";

const LEAST_HEIGHT_SHARE = 0.56;

/** The whole drawing of a scene. It holds no mathematics, and knows no notebook. */
export class View {
  /** @param {Shared["send"]} send @param {boolean} isLive @param {AbortSignal} signal ends it */
  constructor(send, isLive, signal) {
    /** @type {Map<string, PlotView | TableView>} */
    this.plots = new Map();
    this.paints = 0;
    this.detailsWanted = "";
    // Only once the picture has held still, as the values are large.
    const askForDetails = debounced(() => send({ type: "details" }), 60, signal);

    this.formula = html("div", { class: "svmw-formula" });
    this.message = html("div", { class: "svmw-message", role: "status" });
    const heading = html("div", { class: "svmw-heading" }, this.formula, this.message);
    this.figures = html("div", { class: "svmw-plots" });
    this.readouts = html("dl", { class: "svmw-readouts" });
    this.notes = html("div", { class: "svmw-notes" });
    this.bar = html("progress", { "aria-label": "Progress" });
    this.task = html("span");
    this.progress = html("div", { class: "svmw-progress", hidden: "" }, this.bar, this.task);
    const spoken = html("div", { class: "svmw-spoken", "aria-live": "polite" });
    this.element = html("div", { class: "svmw-view", role: "group" });
    this.element.append(heading, this.figures, this.readouts, this.notes, this.progress, spoken);

    /** @type {Shared} */
    this.shared = {
      send,
      isLive,
      seen: 0,
      sight: null,
      part: () => undefined,
      mark: (marks) => {
        for (const plot of this.plots.values()) plot.mark(marks);
      },
      say: (text) => setText(spoken, text),
      wantDetails: (key) => {
        if (key !== this.detailsWanted) askForDetails();
        this.detailsWanted = key;
      },
    };

    // The heading never shrinks at one width, so a sentence that comes and goes moves no plot.
    let width = 0;
    const resizes = new ResizeObserver(([{ contentRect }]) => {
      const least = contentRect.width === width ? `${contentRect.height}px` : "";
      width = contentRect.width;
      requestAnimationFrame(() => Object.assign(heading.style, { minHeight: least }));
    });
    resizes.observe(heading);
    signal.addEventListener("abort", () => {
      resizes.disconnect();
      for (const plot of this.plots.values()) plot.dispose();
    });
  }

  /** @param {Frame} frame */
  show(frame) {
    // Details come only on request, so those in use outlive the frame that brought them.
    const wanted = this.detailsWanted;
    const details = wanted && this.shared.part(wanted);
    this.shared.part = (key) => frame.part(key) ?? (key === wanted ? details : undefined);
    this.shared.sight = frame.sight;
    this.shared.seen = frame.seen;
    /** @type {Root} */
    const root = frame.part(frame.root);
    this.element.setAttribute("aria-label", root.title);
    this.element.dataset.tone = root.tone;
    this.element.style.setProperty("--svmw-height", `${root.height}px`);
    showWords(this.formula, root.formula, frame.part, true);
    setText(this.message, root.message);
    setText(this.notes, root.notes.join(" "));
    this.readouts.replaceChildren(
      ...root.readouts.map(([name, value]) =>
        html("div", {}, html("dt", {}, name), html("dd", {}, value)),
      ),
    );
    const earlier = this.plots;
    this.plots = new Map();
    const figures = root.plots.map((one) => this.figureOf(one, earlier.get(one.name), root.height));
    for (const [name, plot] of earlier) if (this.plots.get(name) !== plot) plot.dispose();
    setChildren(this.figures, figures);
    for (const entry of root.plots) this.plots.get(entry.name)?.show(/** @type {any} */ (entry));
    this.showProgress(null);
    this.element.dataset.frame = `${++this.paints}`;
  }

  /**
   * @param {PlotEntry | TableEntry} entry
   * @param {PlotView | TableView | undefined} earlier
   * @param {number} height
   */
  figureOf(entry, earlier, height) {
    const Kind = "table" in entry ? TableView : PlotView;
    const view =
      earlier instanceof Kind ? earlier : new Kind(this.shared, /** @type {any} */ (entry));
    this.plots.set(entry.name, view);
    // Growing in proportion to their aspects gives all the plots of a row one height.
    const [margins, { aspect }] = [MARGIN.left + MARGIN.right, entry];
    view.element.dataset.plot = entry.name;
    view.element.style.flex = `${aspect} 1 ${aspect * height * LEAST_HEIGHT_SHARE + margins}px`;
    view.element.style.maxWidth = `${aspect * height + margins}px`;
    return view.element;
  }

  /** @param {Progress | null} progress */
  showProgress(progress) {
    this.progress.hidden = !progress;
    this.bar.value = progress?.share ?? 0;
    setText(this.task, progress?.text ?? "");
  }
}

/** @import { Host, Message, PanelEvent, PlotEntry, Root, TableEntry } from "./types.js" */
import { MARGIN } from "./axes.js";
import { html, setChildren, setText } from "./dom.js";
import { PlotInput } from "./input.js";
import { PlotView } from "./plot.js";
import { TableView } from "./table.js";
import { unpackFlagged } from "./wire.js";

/** @typedef {{get: (key: string) => any}} Parts */

const LEAST_HEIGHT_SHARE = 0.56;

/** The whole drawing of a scene. It holds no mathematics, and knows no notebook. */
export class View {
  /** @param {((event: PanelEvent) => void) | null} send */
  constructor(send) {
    /** @type {Parts} */
    this.parts = new Map();
    /** @type {Map<string, PlotView | TableView>} */
    this.plots = new Map();
    /** @type {Message | null} */
    this.waiting = null;
    this.isDecoding = false;
    this.paints = 0;
    this.detailsWanted = "";
    this.detailsTimer = 0;

    this.formula = html("div", { class: "svmw-formula" });
    this.message = html("div", { class: "svmw-message", role: "status" });
    this.heading = html("div", { class: "svmw-heading" }, this.formula, this.message);
    this.figures = html("div", { class: "svmw-plots" });
    this.readouts = html("dl", { class: "svmw-readouts" });
    this.notes = html("div", { class: "svmw-notes" });
    this.bar = html("progress", { "aria-label": "Progress" });
    this.task = html("span");
    this.progress = html("div", { class: "svmw-progress", hidden: "" }, this.bar, this.task);
    const spoken = html("div", { class: "svmw-spoken", "aria-live": "polite" });
    this.element = html("div", { class: "svmw-view", role: "group" });
    this.element.append(
      this.heading,
      this.figures,
      this.readouts,
      this.notes,
      this.progress,
      spoken,
    );

    /** @type {Host} */
    this.host = {
      send,
      sight: null,
      part: (key) => this.parts.get(key),
      mark: (marks) => {
        for (const plot of this.plots.values()) plot.mark(marks);
      },
      say: (text) => setText(spoken, text),
      wantDetails: (key) => this.askForDetails(key),
    };

    // The heading never shrinks at one width, so a sentence that comes and goes moves no plot.
    let width = 0;
    this.resizes = new ResizeObserver(([{ contentRect }]) => {
      const least = contentRect.width === width ? `${contentRect.height}px` : "";
      width = contentRect.width;
      requestAnimationFrame(() => Object.assign(this.heading.style, { minHeight: least }));
    });
    this.resizes.observe(this.heading);
  }

  /** Only once the picture has held still, as the values are large. @param {string} key */
  askForDetails(key) {
    if (key === this.detailsWanted) return;
    this.detailsWanted = key;
    clearTimeout(this.detailsTimer);
    this.detailsTimer = setTimeout(() => this.host.send?.({ type: "details" }), 60);
  }

  /**
   * Take a live message. If several arrive during one decoding, only the last is drawn.
   * @param {Message} message
   */
  async receive(message) {
    this.waiting = { ...message, parts: { ...this.waiting?.parts, ...message.parts } };
    if (this.isDecoding) return;
    this.isDecoding = true;
    try {
      while (this.waiting) {
        const next = this.waiting;
        this.waiting = null;
        await this.decode(next);
      }
    } finally {
      this.isDecoding = false;
    }
  }

  /** @param {Message} message */
  async decode({ root, sight, keys, parts }) {
    const held = this.parts;
    const entries = await Promise.all(
      [...new Set([...keys, ...Object.keys(parts)])].map(async (key) => {
        const part = held.get(key) ?? (key in parts ? await unpackFlagged(parts[key]) : undefined);
        return /** @type {[string, any]} */ ([key, part]);
      }),
    );
    if (entries.some(([, part]) => part === undefined)) {
      this.host.send?.({ type: "resend" });
      return;
    }
    const current = new Map(entries);
    const details = held.get(this.detailsWanted);
    if (details) current.set(this.detailsWanted, details);
    this.host.sight = sight ? current.get(sight) : null;
    this.show(root, current);
  }

  /** @param {string} key @param {Parts} parts */
  show(key, parts) {
    this.parts = parts;
    /** @type {Root} */
    const root = parts.get(key);
    this.element.setAttribute("aria-label", root.title);
    this.element.dataset.tone = root.tone;
    this.element.style.setProperty("--svmw-height", `${root.height}px`);
    setText(this.formula, root.formula);
    setText(this.message, root.message);
    setText(this.notes, root.notes.join(" "));
    this.readouts.replaceChildren(
      ...root.readouts.map(([name, value]) =>
        html("div", {}, html("dt", {}, name), html("dd", {}, value)),
      ),
    );
    const earlier = this.plots;
    this.plots = new Map();
    for (const entry of root.plots) {
      this.plots.set(entry.name, this.viewFor(entry, earlier.get(entry.name), root.height));
    }
    for (const [name, plot] of earlier) if (this.plots.get(name) !== plot) plot.dispose();
    setChildren(
      this.figures,
      [...this.plots.values()].map((plot) => plot.element),
    );
    for (const entry of root.plots) this.plots.get(entry.name)?.show(/** @type {any} */ (entry));
    this.showProgress(null);
    this.element.dataset.frame = `${++this.paints}`;
  }

  /**
   * @param {PlotEntry | TableEntry} entry
   * @param {PlotView | TableView | undefined} earlier
   * @param {number} height
   */
  viewFor(entry, earlier, height) {
    let view = earlier;
    if ("table" in entry) {
      view = earlier instanceof TableView ? earlier : new TableView(this.host, entry);
    } else if (!(view instanceof PlotView)) {
      view = new PlotInput(new PlotView(this.host, entry)).plot;
    }
    // Growing in proportion to their aspects gives all the plots of a row one height.
    const [margins, { aspect }] = [MARGIN.left + MARGIN.right, entry];
    view.element.dataset.plot = entry.name;
    view.element.style.flex = `${aspect} 1 ${aspect * height * LEAST_HEIGHT_SHARE + margins}px`;
    view.element.style.maxWidth = `${aspect * height + margins}px`;
    return view;
  }

  /** @param {{share: number, text: string} | null} progress */
  showProgress(progress) {
    this.progress.hidden = !progress;
    this.bar.value = progress?.share ?? 0;
    setText(this.task, progress?.text ?? "");
  }

  dispose() {
    clearTimeout(this.detailsTimer);
    this.resizes.disconnect();
    for (const plot of this.plots.values()) plot.dispose();
  }
}

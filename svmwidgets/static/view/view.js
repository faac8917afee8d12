/** @import { Frame, Progress, Root, Shared } from "./types.js" */

import { debounced, html, innermostTarget, setText } from "../dom.js";
import { PANEL, TaskCard } from "./card.js";
import { Figures } from "./figures.js";
import { showWords } from "./math.js";
import { Readouts } from "./readouts.js";
import { Steadier } from "./steady.js";

/** The whole drawing of a scene. It holds no mathematics, and knows no notebook. */
export class View {
  /** @param {Shared["send"]} send @param {boolean} isLive @param {AbortSignal} signal ends it */
  constructor(send, isLive, signal) {
    this.paints = 0;
    this.detailsWanted = "";
    this.lastOnTask = 0; // the number of the last event that the card must answer
    // Only once the picture has held still, as the values are large.
    const askForDetails = debounced(() => send({ type: "details" }), 60, signal);
    const spoken = html("div", { class: "svmw-spoken", "aria-live": "polite" });

    /** @type {Shared} */
    this.shared = {
      send: (event) => {
        const number = send(event);
        if (event.type === "task") this.lastOnTask = number;
        this.showTaskWaiting();
        return number;
      },
      isLive,
      seen: 0,
      sight: null,
      card: null,
      pictures: {},
      part: () => undefined,
      mark: (marks) => {
        for (const { view } of this.figures.all.values()) view.mark(marks);
      },
      say: (text) => setText(spoken, text),
      wantDetails: (key) => {
        if (key !== this.detailsWanted) askForDetails();
        this.detailsWanted = key;
      },
    };

    const steadier = new Steadier();
    this.figures = new Figures(this.shared, steadier);
    this.formula = html("div", { class: "svmw-formula" });
    this.message = html("div", { class: "svmw-message", role: "status" });
    const caption = html("div", { class: "svmw-caption" }, this.formula, this.message);
    this.readouts = new Readouts();
    this.notes = html("div", { class: "svmw-notes" });
    const footer = html("div", { class: "svmw-footer" }, this.readouts.element, this.notes);
    this.bar = html("progress", { "aria-label": "Progress" });
    this.task = html("span");
    this.progress = html("div", { class: "svmw-progress", hidden: "" }, this.bar, this.task);
    const body = html("div", { class: "svmw-body" }, this.figures.element, caption, footer);
    this.card = new TaskCard(this.shared.send, signal);
    this.footer = footer;
    this.bench = html("div", { class: "svmw-bench" }, html("div", { class: "svmw-desk" }, body));
    this.element = html(
      "div",
      { class: "svmw-view", role: "group" },
      this.bench,
      this.progress,
      spoken,
    );
    for (const part of [caption, footer]) steadier.hold(part);

    // The whole panel listens, since the focus may be on a slider.
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const panel = this.element.closest(PANEL) ?? this.element;
      const target = innermostTarget(event);
      if (event.key !== "Escape" || !this.figures.enlarged || !panel.contains(target)) return;
      if (this.figures.isHolding()) return; // this Escape lets go of the point
      event.stopPropagation();
      this.figures.toggle(this.figures.enlarged);
    };
    addEventListener("keydown", onKey, { capture: true, signal });

    let isWatchingPanel = false;
    const fits = new ResizeObserver(() => {
      requestAnimationFrame(() => this.figures.fit(body));
      // Beside a task, another row of controls leaves the plots less room.
      const panel = !isWatchingPanel && this.shared.card && body.closest(PANEL);
      if (panel) requestAnimationFrame(() => signal.aborted || fits.observe(panel));
      isWatchingPanel ||= Boolean(panel);
    });
    for (const part of [body, this.figures.element, caption, footer]) fits.observe(part);
    signal.addEventListener("abort", () => {
      fits.disconnect();
      for (const part of [...steadier.held.keys()]) steadier.release(part);
      for (const { view } of this.figures.all.values()) view.dispose();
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
    this.shared.pictures = root.pictures ?? {};
    this.element.setAttribute("aria-label", root.title);
    this.element.dataset.tone = root.tone;
    this.element.style.setProperty("--svmw-scene-height", `${root.height}`);
    showWords(this.formula, root.formula, frame.part, true);
    setText(this.message, root.message);
    setText(this.notes, root.notes.join(" "));
    this.readouts.show(root.readouts, !["interim", "filling"].includes(root.tone));
    this.figures.show(root);
    this.showTask(root.task ? frame.part(root.task) : null);
    this.showTaskWaiting();
    this.showProgress(null);
    this.element.dataset.frame = `${++this.paints}`;
  }

  /** @param {Shared["card"]} card */
  showTask(card) {
    this.shared.card = card;
    if (!card) return;
    if (!this.card.element.parentElement) {
      this.bench.prepend(this.card.element);
      this.bench.after(this.footer); // at full width the readouts need one line, and not two
    }
    this.element.dataset.task = card.pick ? "picking" : "";
    this.element.toggleAttribute("data-covered", card.covered.includes("numbers"));
    for (const [name, { view }] of this.figures.all) {
      view.element.toggleAttribute("data-covered", card.covered.includes(name));
    }
    this.card.show(card);
  }

  /** To mark a prediction can take seconds, if its change needs many fits. */
  showTaskWaiting() {
    this.card.element.toggleAttribute("data-waiting", this.lastOnTask > this.shared.seen);
  }

  /** @param {Progress | null} progress */
  showProgress(progress) {
    this.progress.hidden = !progress;
    this.bar.value = progress?.share ?? 0;
    setText(this.task, progress?.text ?? "");
  }
}

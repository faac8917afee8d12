import { html, lineIcon, setText } from "../dom.js";
import { dockTools } from "./dock.js";
import { present } from "./stage.js";

/** @param {string} kind @param {string} drawing @param {HTMLElement} words */
function panelButton(kind, drawing, words) {
  return html("button", { type: "button", class: `svmw-${kind}` }, words, lineIcon(drawing));
}

/** What a panel does by itself in any host, with no Python: More, Present, and placing its tools. */
export class Surround {
  /** @type {AbortController | null} */
  showing = null;
  /** What the tools were last placed by. @type {Element[]} */
  watched = [];

  /**
   * @param {HTMLElement} holder of the view
   * @param {() => Element | null} findPanel which a notebook may not have assembled yet
   * @param {AbortSignal} [signal]
   */
  constructor(holder, findPanel, signal) {
    this.holder = holder;
    this.panel = () => /** @type {HTMLElement} */ (findPanel() ?? holder);
    this.presentWords = html("span", {}, "Present");
    this.moreWords = html("span", {}, "More");
    this.present = panelButton("present", "M1.5,2h9v6h-9zM6,8v2.5M4,10.5h4", this.presentWords);
    this.present.addEventListener("click", () => this.togglePresenting());
    this.more = panelButton("more", "M2.5,4.5l3.5,3.5l3.5,-3.5", this.moreWords);
    this.more.setAttribute("aria-expanded", "false");
    this.more.addEventListener("click", () => {
      this.more.setAttribute("aria-expanded", `${this.panel().toggleAttribute("data-unfolded")}`);
    });
    this.buttons = html("span", { class: "svmw-panel-buttons" }, this.present, this.more);

    // Docking changes the layout, which inside an observer would be reported as a loop.
    this.resizes = new ResizeObserver(() =>
      requestAnimationFrame(() => {
        if (signal?.aborted) return;
        this.arrange();
        dockTools(this.panel());
      }),
    );
    this.resizes.observe(holder);
    signal?.addEventListener("abort", () => {
      this.resizes.disconnect();
      this.showing?.abort();
      this.buttons.remove();
    });
  }

  /** Follows a change of the panel's controls or plots. It measures nothing, so it is cheap. */
  arrange() {
    const panel = this.panel();
    const home = panel.querySelector(".svmw-zone-actions") ?? this.holder;
    if (this.buttons.parentElement !== home) home.append(this.buttons);
    this.more.hidden = !panel.querySelector(".svmw-zone-folded > *");

    const advised = [...panel.querySelectorAll(".svmw-advised")];
    const names = advised.map(
      (one) => (one.querySelector(".svmw-label, label") ?? one).textContent,
    );
    setText(this.moreWords, names.length ? `More: ${names.join(", ")}` : "More");
    this.more.toggleAttribute("data-advised", names.length > 0);

    const parts = [panel, ...panel.querySelectorAll(".svmw-row, figure, .svmw-caption")];
    for (const gone of this.watched) if (!parts.includes(gone)) this.resizes.unobserve(gone);
    for (const part of parts) if (!this.watched.includes(part)) this.resizes.observe(part);
    this.watched = parts;
  }

  togglePresenting() {
    if (this.showing) return this.showing.abort();
    this.showing = new AbortController();
    present(this.panel(), this.showing);
    setText(this.presentWords, "Exit");
    this.present.setAttribute("aria-label", "Exit presentation");
    this.present.focus();
    this.showing.signal.addEventListener("abort", () => {
      this.showing = null;
      setText(this.presentWords, "Present");
      this.present.removeAttribute("aria-label");
      this.present.focus({ preventScroll: true });
    });
  }
}

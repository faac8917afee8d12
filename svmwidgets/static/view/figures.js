/** @import { Steadier } from "./steady.js" */
/** @import { PlotEntry, Root, Shared, TableEntry } from "./types.js" */
import { html, lineIcon, setChildren } from "../dom.js";
import { MARGIN } from "./axes.js";
import { PANEL, roomBesideTask } from "./card.js";
import { PlotView } from "./plot.js";
import { TableView } from "./table.js";

/** @typedef {{view: PlotView | TableView, button: HTMLElement, entry: PlotEntry | TableEntry}} Figure */

const LEAST_HEIGHT_SHARE = 0.56; // of a scene's height; with less room, its plots wrap
const LEAST_SHARE_BESIDE_TASK = 0.45;
const [WIDE_ASPECT, STRIP_ASPECT] = [1.6, 4];
const OUTWARDS = "M7.5,1.5h3v3M10.5,1.5L7,5M4.5,10.5h-3v-3M1.5,10.5L5,7";
const INWARDS = "M10,5H7V2M10.5,1.5L7,5M2,7h3v3M1.5,10.5L5,7";

/** A scene's plots and tables in wrapping rows, or one of them enlarged alone. */
export class Figures {
  element = html("div", { class: "svmw-plots" });
  /** @type {Map<string, Figure>} */
  all = new Map();
  enlarged = "";
  height = 0;
  fitted = "";

  /** @param {Shared} shared @param {Steadier} steadier */
  constructor(shared, steadier) {
    this.shared = shared;
    this.steadier = steadier;
  }

  /** @param {Root} root */
  show({ plots, height }) {
    const earlier = this.all;
    this.height = height;
    this.all = new Map(plots.map((one) => [one.name, this.figureOf(one, earlier.get(one.name))]));
    for (const [name, figure] of earlier) if (this.all.get(name) !== figure) this.drop(figure);
    const figures = [...this.all.values()];
    setChildren(
      this.element,
      figures.map(({ view }) => view.element),
    );
    this.enlarge(this.enlarged);
    for (const { view, entry } of figures) view.show(/** @type {any} */ (entry));
  }

  /** @param {PlotEntry | TableEntry} entry @param {Figure | undefined} earlier */
  figureOf(entry, earlier) {
    const Kind = "table" in entry ? TableView : PlotView;
    const figure =
      earlier?.view instanceof Kind
        ? earlier
        : this.furnish(new Kind(this.shared, /** @type {any} */ (entry)), entry);
    figure.entry = entry;
    // Growing in proportion to their aspects gives all the plots of a row one height.
    const [{ element }, margins, { aspect }] = [figure.view, MARGIN.left + MARGIN.right, entry];
    const least = `var(--svmw-least, ${LEAST_HEIGHT_SHARE})`;
    element.style.flex = `${aspect} 1 calc(${aspect * this.height}px * ${least} + ${margins}px)`;
    element.style.maxWidth = `calc(${aspect} * var(--svmw-height) + ${margins}px)`;
    element.toggleAttribute("data-editable", "pointer" in entry && entry.pointer === "edit");
    element.toggleAttribute("data-wide", aspect > WIDE_ASPECT);
    element.toggleAttribute("data-strip", aspect > STRIP_ASPECT);
    return figure;
  }

  /** @param {Figure["view"]} view @param {Figure["entry"]} entry @returns {Figure} */
  furnish(view, entry) {
    const button = html("button", { type: "button", class: "svmw-enlarge" });
    button.addEventListener("click", () => this.toggle(entry.name));
    view.title.after(button);
    view.element.dataset.plot = entry.name;
    if (view instanceof PlotView) this.steadier.hold(view.legend);
    return { view, button, entry };
  }

  /** @param {Figure} figure */
  drop({ view }) {
    if (view instanceof PlotView) this.steadier.release(view.legend);
    view.dispose();
  }

  /** Enlarges a figure, or brings the others back, at a person's asking. @param {string} name */
  toggle(name) {
    this.enlarge(name === this.enlarged ? "" : name);
    const figure = this.all.get(name);
    figure?.button.focus({ preventScroll: true }); // Safari gives a clicked button no focus
    requestAnimationFrame(() => figure?.view.element.scrollIntoView({ block: "nearest" }));
  }

  isHolding() {
    return [...this.all.values()].some(({ view }) => "gestures" in view && view.gestures.held);
  }

  /** @param {string} name of one that is not in the scene to show them all */
  enlarge(name) {
    this.enlarged = this.all.has(name) ? name : "";
    for (const [own, { view, button, entry }] of this.all) {
      const isAlone = own === this.enlarged;
      view.element.hidden = Boolean(this.enlarged) && !isAlone;
      view.element.toggleAttribute("data-enlarged", isAlone);
      const label = isAlone ? "Back to all plots" : `Enlarge ${entry.title}`;
      if (button.getAttribute("aria-label") === label) continue;
      button.setAttribute("aria-label", label);
      button.title = isAlone ? "Back to all plots (Escape)" : "Enlarge";
      button.replaceChildren(isAlone ? "Back" : "", lineIcon(isAlone ? INWARDS : OUTWARDS));
    }
    const alone = this.all.get(this.enlarged);
    const isSquarish = Boolean(alone && alone.entry.aspect <= WIDE_ASPECT);
    this.element.parentElement?.toggleAttribute("data-aside", isSquarish);
  }

  /**
   * While presenting, or beside a task, makes the plots as tall as the view's `body` has room for.
   * Those that cannot all fit, as on a phone, keep their usual size, and the panel scrolls.
   * @param {HTMLElement} body
   */
  fit(body) {
    const { style } = this.element;
    const isPresenting = Boolean(body.closest("[data-presenting]"));
    const beside = isPresenting || this.enlarged ? 0 : roomBesideTask(body);
    // Beside a task, the plots hold still while the hand works, and until they must change.
    const layout = `${body.offsetWidth} ${beside} ${[...this.all.keys()]}`;
    const isSettled = body.offsetHeight <= beside || body.closest(`${PANEL}:active`);
    if (beside && layout === this.fitted && isSettled) return;
    this.fitted = layout;
    style.removeProperty("--svmw-height");
    if (!isPresenting && (!beside || body.offsetHeight <= beside)) return;
    /** @param {number} height */
    const fits = (height) => {
      style.setProperty("--svmw-height", `${height}px`);
      if (beside) return body.offsetHeight <= beside;
      const isAside = getComputedStyle(body).display === "grid"; // the words take no height then
      return (isAside ? this.element.offsetHeight : body.scrollHeight) <= body.clientHeight;
    };
    const share = beside ? LEAST_SHARE_BESIDE_TASK : LEAST_HEIGHT_SHARE;
    let [low, high] = [Math.ceil(this.height * share), body.clientHeight];
    if (!fits(low)) return void style.removeProperty("--svmw-height");
    while (high - low > 2) {
      const middle = (low + high) >> 1;
      [low, high] = fits(middle) ? [middle, high] : [low, middle];
    }
    fits(low);
  }
}

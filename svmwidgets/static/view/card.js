/** @import { Card, Prose, Shared } from "./types.js" */
import {
  allThroughShadows,
  download,
  focusNear,
  html,
  innermostTarget,
  setChildren,
  setText,
} from "../dom.js";
import { proseNodes } from "./math.js";

export const PANEL = ":is(.svmw-panel, .svmw-page)";
const LAPTOP = { width: 930, height: 528 }; // what JupyterLab leaves of 1366 × 768
/** @type {Record<string, string>} */
const KINDS = { Predict: "Predict", Reach: "Reach", Work: "Work out", Choose: "Choose" };
const KEYS = "By keyboard: Tab to the plot, N or the arrows, then Enter.";
const FOLDED = "This page replays recorded pictures, so you cannot meet this goal here.";
const SELF_STUDY = "This is a record of self-study, and not proof of it.";

/**
 * The height that keeps a panel within a laptop's screen, or 0 if no card stands beside `body`.
 * @param {HTMLElement} body
 */
export function roomBesideTask(body) {
  const [panel, bench] = [body.closest(PANEL), body.closest(".svmw-bench")];
  const card = bench?.querySelector(".svmw-task");
  if (!(panel instanceof HTMLElement && card instanceof HTMLElement && bench)) return 0;
  if (!bench.clientWidth || card.offsetWidth > bench.clientWidth / 2) return 0;
  const folded = panel.querySelector(".svmw-zone-folded")?.clientHeight ?? 0; // More may push
  const rest = panel.offsetHeight - bench.clientHeight - folded;
  const room = Math.floor(LAPTOP.height * Math.max(1, panel.offsetWidth / LAPTOP.width) - rest);
  card.style.setProperty("--svmw-room", `${room}px`);
  return room;
}

/** @type {WeakMap<Element, string>} */
const proseIn = new WeakMap();

/** @template {HTMLElement} E @param {E} element @param {Prose | undefined} prose */
function showProse(element, prose) {
  if (proseIn.get(element) !== prose?.source) {
    element.replaceChildren(...(prose ? proseNodes(prose) : []));
  }
  proseIn.set(element, prose?.source ?? "");
  return element;
}

/** The task that a panel asks: its question, the means to answer, and what the answer earned. */
export class TaskCard {
  /** @type {Card | null} */
  card = null;
  /** @type {HTMLElement[]} */
  stepButtons = [];
  /** @type {HTMLElement[]} */
  optionButtons = [];

  /** @param {Shared["send"]} send @param {AbortSignal} signal */
  constructor(send, signal) {
    this.send = send;
    this.steps = html("div", { class: "svmw-steps", role: "group", "aria-label": "Tasks" });
    this.kind = html("b", { class: "svmw-kind" });
    this.question = html("span", { class: "svmw-question" });
    this.options = html("div", { class: "svmw-options" });
    const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    this.box = html("input", {
      name: "svmw-answer",
      "aria-label": "Your answer",
      maxlength: 200,
      ...plain,
    });
    const enter = () => this.box.value.trim() && this.act("answer", this.box.value);
    this.box.addEventListener("keydown", ({ key }) => key === "Enter" && enter());
    const root = this.button("root", "√", () => this.insert("√"));
    root.setAttribute("aria-label", "Type a square root sign");
    const check = this.button("answer", "Check", enter);
    this.entry = html("div", { class: "svmw-entry" }, this.box, root, check);
    this.note = html("p", { class: "svmw-aside" });
    this.said = html("span");
    this.echo = html("p", { class: "svmw-aside" }, "Your answer: ", this.said);
    this.feedback = html("p", { class: "svmw-feedback" });
    this.explanation = html("p", { class: "svmw-explanation" });
    const live = { class: "svmw-outcome", "aria-live": "polite", tabindex: -1 };
    this.outcome = html("div", live, this.feedback, this.explanation);
    const asked = html("p", {}, this.kind, " ", this.question);
    const parts = [asked, this.options, this.entry, this.note, this.echo, this.outcome];
    this.text = html("div", { class: "svmw-task-text", tabindex: 0 }, ...parts);

    this.hint = this.button("hint", "Hint");
    this.reveal = this.button("reveal", "Show answer");
    this.replay = this.button("replay", "");
    this.next = this.button("go", "Next task ›", () => this.act("go", this.nextIndex()));
    const actions = [this.hint, this.reveal, this.replay, this.next];
    const summary = this.button("", "Summary", () => this.saveSummary());
    summary.title = "Download what you have done of the tasks on this page";
    this.clear = this.button("clear", "Start again", () => this.confirmClearing());
    this.clear.addEventListener("blur", () => setText(this.clear, "Start again"));
    this.element = html(
      "div",
      { class: "svmw-task", role: "group", "aria-label": "Task" },
      this.steps,
      this.text,
      html("div", { class: "svmw-task-actions" }, ...actions),
      html("div", { class: "svmw-task-links" }, summary, this.clear),
    );
    this.holdDuringDrags(signal);
    this.selectNothingAfterButtons();
  }

  /** The second half of a double click may land on the words that have taken its button's place. */
  selectNothingAfterButtons() {
    let beganOnButton = false;
    this.element.addEventListener("mousedown", (event) => {
      const isOnButton = event.target instanceof Element && event.target.closest("button") !== null;
      if (event.detail <= 1) beganOnButton = isOnButton;
      else if (beganOnButton) event.preventDefault();
    });
  }

  /** @param {string} action @param {string} text @param {() => void} [onClick] */
  button(action, text, onClick = () => this.act(action)) {
    const button = html("button", { type: "button", ...(action && { "data-action": action }) });
    button.append(text);
    // By the second half of a double click, another button may have come under the pointer.
    button.addEventListener("click", ({ detail }) => detail > 1 || onClick());
    return button;
  }

  /** @param {string} action @param {number | string} [value] */
  act(action, value) {
    this.send({ type: "task", action, index: this.card?.index ?? 0, value });
  }

  /** @param {string} sign */
  insert(sign) {
    const { box } = this;
    box.setRangeText(sign, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
    box.focus();
  }

  /** The following task, or after the last the first that is not done; else −1. */
  nextIndex() {
    const { index = 0, done = [] } = this.card ?? {};
    return index + 1 < done.length ? index + 1 : done.slice(0, index).indexOf(false);
  }

  confirmClearing() {
    const isSure = this.clear.textContent !== "Start again";
    setText(this.clear, isSure ? "Start again" : "Erase your answers?");
    this.clear.focus(); // Safari gives a clicked button no focus
    if (isSure) this.act("clear");
  }

  saveSummary() {
    const lesson = this.element.closest(".jp-Notebook") ?? document;
    const cards = allThroughShadows(lesson, ".svmw-task");
    const title = lesson.querySelector("h1")?.textContent?.replace(/[¶#]$/, "") ?? "Tasks";
    const panels = cards.map((card, at) => `Panel ${at + 1}. ${card.getAttribute("data-summary")}`);
    const parts = [`${title}\n${new Date().toLocaleString()}`, ...panels, SELF_STUDY];
    download("tasks.txt", `${parts.join("\n\n")}\n`);
  }

  /** Above the plots, a card that grew would move them under the hand. @param {AbortSignal} signal */
  holdDuringDrags(signal) {
    const { element } = this;
    /** @param {Event} event */
    const hold = (event) => {
      const view = innermostTarget(event)?.closest(".svmw-area")?.closest(".svmw-view");
      const isHeld = event.type === "pointerdown" && view && view.contains(element);
      element.style.height = isHeld ? getComputedStyle(element).height : "";
    };
    for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
      addEventListener(type, hold, { capture: true, signal });
    }
  }

  /** @param {Card} card */
  show(card) {
    const [earlier, focused] = [this.card, focusNear(this.element)];
    if (card === earlier) return;
    this.card = card;
    const [isDone, isNew] = [card.done[card.index], card.index !== earlier?.index];
    if (isNew || isDone) this.box.value = "";
    Object.assign(this.element.dataset, { verdict: card.verdict, summary: card.summary });
    this.element.toggleAttribute("data-done", isDone);
    this.showSteps(card);
    setText(this.kind, KINDS[card.kind] ?? card.kind);
    showProse(this.question, card.question);
    this.showOptions(card);
    this.entry.hidden = !card.numbers;
    this.box.placeholder = card.numbers > 1 ? `${card.numbers} numbers` : "a number";
    setText(this.note, card.isFolded ? FOLDED : card.pick && `Click the ${card.pick}. ${KEYS}`);
    const isShownElsewhere = card.options.length > 0 && !isDone;
    this.echo.hidden = card.verdict === "plain" || !card.answers.length || isShownElsewhere;
    showProse(this.said, card.answers.at(-1));
    const isNews = [card.feedback, card.explanation].some(
      ({ source }, at) => source && source !== proseIn.get(this.outcome.children[at]),
    );
    showProse(this.feedback, card.feedback);
    showProse(this.explanation, card.explanation);
    this.hint.hidden = !card.has_hint;
    this.reveal.hidden = isDone || Boolean(card.explanation.source);
    this.replay.hidden = !card.replay;
    setText(this.replay, `Show ${card.replay}`);
    this.next.hidden = this.nextIndex() < 0 || !this.reveal.hidden;

    const { text, outcome } = this;
    if (isNew) text.scrollTop = 0;
    else if (isNews) text.scrollTop = outcome.offsetTop - text.offsetTop - 60;
    // The keyboard must not be left on a button that has gone.
    const isLost = this.element.contains(focused) && !focused?.clientWidth;
    if (isLost && earlier) (isNew ? text : outcome).focus({ preventScroll: true });
  }

  /** @param {Card} card */
  showSteps({ done, index }) {
    this.stepButtons = done.map((isDone, at) => {
      const button =
        this.stepButtons[at] ??
        this.button("go", "", () => at === this.card?.index || this.act("go", at));
      setText(button, isDone ? "✓" : `${at + 1}`);
      button.setAttribute(
        "aria-label",
        `Task ${at + 1} of ${done.length}${isDone ? ", done" : ""}`,
      );
      button.setAttribute("aria-current", at === index ? "step" : "false");
      button.toggleAttribute("data-done", isDone);
      return button;
    });
    setChildren(this.steps, this.stepButtons);
  }

  /** They are kept when there are fewer, so that none with the focus leaves the card. @param {Card} card */
  showOptions({ options, answers }) {
    while (this.optionButtons.length < options.length) {
      const at = this.optionButtons.length;
      this.optionButtons.push(this.button("answer", "", () => this.act("answer", at)));
    }
    for (const [at, button] of this.optionButtons.entries()) {
      showProse(button, options[at]).hidden = !options[at];
      button.ariaLabel = options[at]?.plain ?? null; // MathML gives a button no name
      const isTried = answers.some(({ source }) => source === options[at]?.source);
      button.toggleAttribute("data-tried", isTried);
    }
    this.options.hidden = !options.length;
    setChildren(this.options, this.optionButtons);
  }
}

/** Presentation mode: one panel, scaled up to fill the screen. */

import { innermostTarget, lineage } from "../dom.js";

// The least room, in its own pixels, that a panel is given. A larger screen magnifies that.
const STAGE = { width: 1100, height: 620, twoRows: 740 };

/** Puts everything else in the page out of reach, and gives what it changed. @param {Element} element */
function madeInertAround(element) {
  const others = [];
  for (const inner of lineage(element)) {
    const siblings = [...(inner.parentNode?.children ?? [])].filter((other) => other !== inner);
    others.push(...siblings.filter((other) => !other.hasAttribute("inert")));
  }
  for (const other of others) other.toggleAttribute("inert", true);
  return others;
}

/**
 * A popover is drawn above the page and outside its clipping, yet stays where its host put it.
 * @param {HTMLElement} panel
 */
function raise(panel) {
  if (!panel.showPopover) return;
  panel.popover = "manual";
  if (panel.matches(":popover-open")) panel.hidePopover();
  panel.showPopover();
}

/**
 * A transform, unlike `zoom`, leaves pointer positions right in every browser.
 * @param {HTMLElement} panel @param {number} height
 */
function magnify(panel, height) {
  const scale = Math.min(innerWidth / STAGE.width, innerHeight / height);
  panel.style.setProperty("--svmw-scale", `${Math.max(1, scale)}`);
}

/**
 * Presents the panel until `showing` aborts, which Escape does too.
 *
 * It is the page that goes full screen, since a full-screen element cannot be transformed. Where
 * that is refused, as in an iframe or on an iPhone, the panel fills the window all the same.
 * @param {HTMLElement} panel @param {AbortController} showing
 */
export function present(panel, showing) {
  const { signal } = showing;
  const holder = /** @type {HTMLElement} */ (panel.parentElement);
  const { minHeight } = holder.style;
  holder.style.minHeight = `${holder.offsetHeight}px`; // so that the page keeps its place
  const others = madeInertAround(panel);
  panel.toggleAttribute("data-presenting", true);
  panel.tabIndex = -1;
  // A panel with two rows of plots is magnified less, or its words would squeeze them.
  const height = panel.querySelector("[data-strip]") ? STAGE.twoRows : STAGE.height;
  magnify(panel, height);
  raise(panel);

  let ownsScreen = false;
  const leaveScreen = () => ownsScreen && document.fullscreenElement && document.exitFullscreen();
  const onScreenTaken = () => {
    ownsScreen = true;
    return signal.aborted ? leaveScreen() : raise(panel);
  };
  if (document.fullscreenEnabled && !document.fullscreenElement) {
    document.documentElement.requestFullscreen().then(onScreenTaken, () => {});
  }
  const onScreenChange = () => ownsScreen && !document.fullscreenElement && showing.abort();
  document.addEventListener("fullscreenchange", onScreenChange, { signal });
  addEventListener("resize", () => magnify(panel, height), { signal });

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    // A slide show would take plain keys to turn to a slide that nobody sees.
    if (!event.ctrlKey && !event.metaKey && !event.altKey) event.stopPropagation();
    if (event.key === "Escape") showing.abort();
  };
  panel.addEventListener("keydown", onKey, { signal });
  addEventListener("keydown", onKey, { signal }); // when nothing has the focus
  // A notebook focuses the cell, where a stray key would be a command on cells that nobody sees.
  /** @param {FocusEvent} event */
  const keepFocus = (event) => {
    const target = innermostTarget(event);
    if (!target || panel.contains(target)) return;
    if (lineage(panel).includes(target)) panel.focus();
    else showing.abort(); // the host has opened a dialog, which must be seen
  };
  addEventListener("focusin", keepFocus, { signal });

  signal.addEventListener("abort", () => {
    for (const name of ["popover", "data-presenting", "tabindex"]) panel.removeAttribute(name);
    for (const other of others) other.removeAttribute("inert");
    holder.style.minHeight = minHeight;
    leaveScreen();
  });
}

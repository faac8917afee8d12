/** @typedef {[attributes?: Record<string, string | number>, ...children: (Node | string)[]]} Contents */

/**
 * Text always goes in as text, so nothing that a user wrote can become markup.
 * @template {Element} E
 * @param {E} element
 * @param {Contents} contents
 */
function furnished(element, [attributes = {}, ...children]) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {Contents} contents */
export function html(tag, ...contents) {
  return furnished(document.createElement(tag), contents);
}

/** @template {keyof SVGElementTagNameMap} T @param {T} tag @param {Contents} contents */
export function svg(tag, ...contents) {
  return furnished(document.createElementNS("http://www.w3.org/2000/svg", tag), contents);
}

/** A line drawing on a grid of 12 by 12, for a button. @param {string} d */
export function lineIcon(d) {
  const attributes = { class: "svmw-icon", viewBox: "0 0 12 12", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d }));
}

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Leaves children that are already in place alone, since moving one would drop its focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function setChildren(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    const occupant = parent.children[index];
    if (occupant !== child) parent.insertBefore(child, occupant ?? null);
  });
}

/** Seen from the window, `target` stops at the host of a shadow tree. @param {Event} event */
export function innermostTarget(event) {
  const [target] = event.composedPath();
  return target instanceof Element ? target : null;
}

/** The focused element of the page or shadow tree that this one is in. @param {Element} element */
export function focusNear(element) {
  return /** @type {Document | ShadowRoot} */ (element.getRootNode()).activeElement;
}

/** The element and all that holds it, out through any shadow trees. @param {Element} element */
export function lineage(element) {
  /** @type {Element[]} */
  const line = [];
  for (let at = /** @type {Node | null} */ (element); at; ) {
    if (at instanceof Element) line.push(at);
    at = at instanceof ShadowRoot ? at.host : at.parentNode;
  }
  return line;
}

/**
 * As `querySelectorAll`, but also in shadow trees.
 * @param {ParentNode} within @param {string} selector @returns {Element[]}
 */
export function allThroughShadows(within, selector) {
  return [...within.querySelectorAll("*")].flatMap((element) => [
    ...(element.matches(selector) ? [element] : []),
    ...(element.shadowRoot ? allThroughShadows(element.shadowRoot, selector) : []),
  ]);
}

/** @param {string} name @param {BufferSource | string} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function randomName() {
  return Math.random().toString(36).slice(2, 10);
}

/**
 * Gives a function that puts `action` off until it has not been called for a while.
 * @param {() => void} action @param {number} milliseconds @param {AbortSignal} signal
 */
export function debounced(action, milliseconds, signal) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || action(), milliseconds);
  };
}

/** @param {number} value */
export function shortNumber(value) {
  if (Number.isNaN(value)) return "undefined";
  const size = Math.abs(value);
  const rounded = Number(size.toPrecision(4));
  const plain = size === 0 || (size >= 1e-4 && size < 1e6);
  const text = size === Infinity ? "∞" : plain ? `${rounded}` : rounded.toExponential();
  return (value < 0 ? "−" : "") + text.replace("-", "−");
}

/** Whether a key is no command of the host's, when pressed in a panel. @param {KeyboardEvent} event */
export function isPlainKey({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  return !(ctrlKey || metaKey || altKey || (shiftKey && key === "Enter") || key === "Escape");
}

/**
 * JupyterLab takes plain keys for commands, such as X to cut the cell, even from a focused menu.
 * Its chords, such as Ctrl+S and Shift+Enter, and Escape stay its own.
 * @param {() => Element | null} panel
 * @param {AbortSignal} [signal]
 */
export function keepPlainKeys(panel, signal) {
  /** @param {KeyboardEvent} event */
  const decide = (event) => {
    const target = innermostTarget(event);
    if (!target || !panel()?.contains(target)) return;
    // On the focused element itself: the commands match it before they look at its ancestors.
    target.toggleAttribute("data-lm-suppress-shortcuts", isPlainKey(event));
  };
  addEventListener("keydown", decide, { capture: true, signal });
}

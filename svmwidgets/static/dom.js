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

/**
 * JupyterLab takes plain keys for commands, such as X to cut the cell, even from a focused menu.
 * Its chords, such as Ctrl+S and Shift+Enter, and Escape stay its own.
 * @param {() => Element | null} panel
 * @param {AbortSignal} [signal]
 */
export function keepPlainKeys(panel, signal) {
  /** @param {KeyboardEvent} event */
  const decide = ({ target, key, ctrlKey, metaKey, altKey, shiftKey }) => {
    if (!(target instanceof Element && panel()?.contains(target))) return;
    const isChord = ctrlKey || metaKey || altKey || (shiftKey && key === "Enter");
    // On the focused element itself: the commands match it before they look at its ancestors.
    target.toggleAttribute("data-lm-suppress-shortcuts", !isChord && key !== "Escape");
  };
  addEventListener("keydown", decide, { capture: true, signal });
}

/** What the stock ipywidgets controls lack. */

/**
 * The stock sliders have no name for a screen reader, and would announce a stop's number.
 * @param {Element | null} panel
 */
export function nameControls(panel) {
  for (const box of panel?.querySelectorAll(".svmw-number input") ?? []) {
    const control = box.closest(".widget-hbox");
    const name = control?.querySelector(".widget-label")?.textContent ?? "";
    const handle = control?.querySelector(".noUi-handle");
    box.setAttribute("aria-label", `Value of ${name}`);
    handle?.setAttribute("aria-label", name);
    handle?.setAttribute("aria-valuetext", /** @type {HTMLInputElement} */ (box).value);
    for (const [index, button] of control?.querySelectorAll("button").entries() ?? []) {
      button.setAttribute("aria-label", ["Play or pause", "Stop", "Repeat"][index]);
    }
  }
}

/** A stock slider's End key goes to the end that it was made with. @param {KeyboardEvent} event */
export function reachEnd(event) {
  const handle = /** @type {any} */ (event.target);
  const slider = handle.closest(".noUi-target:not([disabled])")?.noUiSlider;
  if (event.key !== "End" || !slider) return;
  event.preventDefault();
  event.stopPropagation();
  slider.set(slider.options.range.max);
}

/** @param {Element | null} panel */
export function toolOnShow(panel) {
  return panel?.querySelector(".svmw-control-tool .mod-active")?.textContent?.trim() ?? "";
}

/**
 * A stock box takes each value from the kernel, even in the middle of a word. This holds such a
 * value back until the user has finished, and drops it if they enter their own.
 * @param {HTMLInputElement} box
 */
export function protectTyping(box) {
  if (Object.hasOwn(box, "value")) return;
  const typed = () => Reflect.get(HTMLInputElement.prototype, "value", box);
  /** @type {string | null} */
  let heldBack = null;
  const set = (/** @type {string} */ value) => {
    heldBack = value;
  };
  Object.defineProperty(box, "value", { configurable: true, get: typed, set });
  const finished = new AbortController();
  for (const type of ["change", "blur"]) {
    const finish = () => {
      finished.abort();
      Reflect.deleteProperty(box, "value");
      if (type === "blur" && heldBack !== null) box.value = heldBack;
    };
    box.addEventListener(type, finish, { signal: finished.signal });
  }
}

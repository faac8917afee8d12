/**
 * Keeps an element's height while its width stays, so that words that come and go move nothing.
 *
 * It never shrinks. Words that would make it taller are set tighter, by the style for `data-tight`,
 * and only if that does not help does it grow.
 */
export class Steadier {
  /** @type {Map<HTMLElement, {width: number, changes: MutationObserver}>} */
  held = new Map();

  constructor() {
    this.resizes = new ResizeObserver((entries) => {
      for (const { target, contentRect } of entries) {
        // It changes the page's layout, which inside an observer would be reported as a loop.
        requestAnimationFrame(() => this.settle(/** @type {HTMLElement} */ (target), contentRect));
      }
    });
  }

  /** @param {HTMLElement} element */
  hold(element) {
    const changes = new MutationObserver(() => this.squeeze(element));
    changes.observe(element, { childList: true, subtree: true });
    this.held.set(element, { width: 0, changes });
    this.resizes.observe(element);
  }

  /** @param {HTMLElement} element */
  release(element) {
    this.held.get(element)?.changes.disconnect();
    this.held.delete(element);
    this.resizes.unobserve(element);
  }

  /** @param {HTMLElement} element @param {{width: number}} size */
  settle(element, { width }) {
    const held = this.held.get(element);
    if (!held) return;
    if (width !== held.width) {
      element.style.minHeight = "";
      element.removeAttribute("data-tight");
    }
    held.width = width;
    if (width) element.style.minHeight = getComputedStyle(element).height;
  }

  /** @param {HTMLElement} element */
  squeeze(element) {
    const room = Number.parseFloat(element.style.minHeight) + 0.1;
    const spills = () => Number.parseFloat(getComputedStyle(element).height) > room;
    element.removeAttribute("data-tight");
    if (!spills()) return;
    element.toggleAttribute("data-tight", true);
    if (spills()) element.removeAttribute("data-tight");
  }
}

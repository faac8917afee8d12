/** Keeps the change from recorded to live controls out of the reader's way. */
export class Hand {
  /** Settles when nothing in the panel is being dragged. @type {Promise<unknown>} */
  lifted = Promise.resolve();
  isDown = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.addEventListener("pointerdown", (event) => this.press(event), true);
  }

  /** A menu's list swallows the release, as a context menu does. @param {PointerEvent} event */
  press({ button, target }) {
    if (button || this.isDown || /** @type {Element} */ (target).closest("select")) return;
    this.isDown = true;
    const held = new AbortController();
    const options = { capture: true, signal: held.signal };
    this.lifted = new Promise((resolve) => {
      const lift = () => {
        held.abort();
        this.isDown = false;
        setTimeout(resolve); // after the click
      };
      for (const end of ["pointerup", "pointercancel", "contextmenu"]) {
        addEventListener(end, lift, options);
      }
      // A release outside a frame may never be heard of.
      addEventListener("pointermove", ({ buttons }) => buttons || lift(), options);
    });
  }

  /** The focus and a half-typed answer pass to their new elements. @param {() => void} rebuild */
  carryOver(rebuild) {
    /** @param {string} name @returns {HTMLInputElement | null} */
    const named = (name) => this.root.querySelector(`[name="${CSS.escape(name)}"]`);
    const [typed, focused] = [named("svmw-answer")?.value, document.activeElement];
    const name = this.root.contains(focused) && focused?.getAttribute("name");
    rebuild();
    const box = named("svmw-answer");
    if (box && typed) box.value = typed;
    if (name) named(name)?.focus({ preventScroll: true });
  }
}

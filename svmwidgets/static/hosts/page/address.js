/** A panel's state in the page's address, under a key of its own. */
export class Address {
  /** @param {number} index */
  constructor(index) {
    this.key = `svmw${index || ""}`;
    /** The last that was written or opened. */
    this.link = this.read();
  }

  read() {
    const within = (/** @type {string} */ part) => new URLSearchParams(part.slice(1)).get(this.key);
    return within(location.hash) ?? within(location.search) ?? "";
  }

  /** @param {string} state */
  write(state) {
    this.link = state;
    if (state === this.read()) return;
    const url = new URL(location.href);
    // Slides keep their own place in the hash.
    const part = document.querySelector(".reveal") ? "search" : "hash";
    const kept = url[part].slice(1).split("&");
    const others = kept.filter((pair) => pair.includes("=") && !pair.startsWith(`${this.key}=`));
    url[part] = [...others, ...(state ? [`${this.key}=${state}`] : [])].join("&");
    try {
      history.replaceState(history.state, "", url);
    } catch {
      // Some frames have no address that may be changed.
    }
  }

  /** @param {() => void} listener is told when a person edits the address */
  onChange(listener) {
    addEventListener("hashchange", () => {
      const state = this.read();
      if (!state || state === this.link) return;
      this.link = state;
      listener();
    });
  }
}

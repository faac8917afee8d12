/** A panel's state in the page's address, under a key of its own. */
export class Address {
  /** @param {number} index */
  constructor(index) {
    this.key = `svmw${index || ""}`;
    this.written = this.read();
  }

  read() {
    const parts = [location.hash, location.search].map(
      (text) => new URLSearchParams(text.slice(1)),
    );
    return parts[0].get(this.key) ?? parts[1].get(this.key) ?? "";
  }

  /** @param {string} state */
  write(state) {
    if (state === this.read()) return;
    this.written = state;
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

  /** @param {(state: string) => void} listener is told when a person edits the address */
  onChange(listener) {
    addEventListener("hashchange", () => {
      const state = this.read();
      if (!state || state === this.written) return;
      this.written = state;
      listener(state);
    });
  }
}

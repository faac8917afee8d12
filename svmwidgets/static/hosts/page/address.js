import { randomName } from "../../dom.js";

const STATE_PAIR = /^(svmw\d*)=(.*)$/;
const SIGNS_OF_A_READER = ["wheel", "pointerdown", "keydown"];

/** The panels' links in a hash or a query, and all else that it holds. @param {string} part */
function takenApart(part) {
  const pieces = part.slice(1).split("&");
  const pairs = pieces.flatMap((piece) =>
    STATE_PAIR.test(piece) ? [...new URLSearchParams(piece)] : [],
  );
  return { pairs, rest: pieces.filter((piece) => !STATE_PAIR.test(piece)).join("&") };
}

function linksInAddress() {
  return new Map([location.search, location.hash].flatMap((part) => takenApart(part).pairs));
}

/** The browser finds no heading by itself in `#section&svmw=…`. */
function scrollToHeading() {
  const { rest } = takenApart(location.hash);
  const decoded = new URLSearchParams(`id=${rest.replace(/[&+]/g, encodeURIComponent)}`).get("id");
  (document.getElementById(rest) ?? document.getElementById(decoded ?? ""))?.scrollIntoView();
}

/**
 * The states of all a page's panels, which follow any heading in its address: `#section&svmw=…`.
 *
 * Entries of the history that differ only by their heading bear the same `visit`. Back and Forward
 * among those leave the panels as they are; to another visit, they open its links.
 */
class PageAddress {
  path = location.pathname;
  links = linksInAddress();
  /** @type {Map<string, () => void>} */
  listeners = new Map();
  /** @type {string} */
  visit = history.state?.svmwVisit ?? randomName();
  href = location.href;
  /** After a reload or Back, the browser may return to where the reader was. */
  seeksHeading = !history.state?.svmwVisit;
  isTouched = false;

  constructor() {
    addEventListener("hashchange", () => this.follow());
    // Some themes follow an anchor by themselves, which sends no event.
    addEventListener("click", () => setTimeout(() => this.follow()), true);
    for (const sign of SIGNS_OF_A_READER) {
      addEventListener(sign, () => (this.isTouched = true), { capture: true, passive: true });
    }
    addEventListener("DOMContentLoaded", () => this.seekHeading()); // it may not have existed yet
    addEventListener("load", () =>
      setTimeout(() => {
        this.seeksHeading ||= scrollY === 0;
        this.seekHeading();
      }),
    );
    this.replace(new URL(location.href));
  }

  seekHeading() {
    if (this.seeksHeading && !this.isTouched) scrollToHeading();
  }

  follow() {
    if (location.href === this.href || location.pathname !== this.path) return;
    const [found, earlier, visit] = [linksInAddress(), this.links, history.state?.svmwVisit];
    if (!visit) this.links = new Map([...earlier, ...found]);
    else if (visit !== this.visit) this.links = found;
    const keys = [...new Set([...earlier.keys(), ...this.links.keys()])];
    const changed = keys.filter((key) => (earlier.get(key) || "") !== (this.links.get(key) || ""));
    this.visit = visit ?? (changed.length ? randomName() : this.visit);
    this.isTouched = true;
    if (!visit && found.size) scrollToHeading();
    this.write();
    for (const key of changed) this.listeners.get(key)?.();
  }

  write() {
    const url = new URL(location.href);
    const keys = [...this.links.keys()].filter((key) => this.links.get(key)).sort();
    const pairs = keys.map((key) => `${key}=${this.links.get(key)}`);
    // Slides keep their own place in the hash.
    const home = document.querySelector(".reveal") ? "search" : "hash";
    for (const part of /** @type {const} */ (["search", "hash"])) {
      const pieces = [takenApart(url[part]).rest, ...(part === home ? pairs : [])];
      url[part] = pieces.filter(Boolean).join("&");
    }
    this.replace(url);
  }

  /** @param {URL} url */
  replace(url) {
    try {
      if (url.href !== location.href || history.state?.svmwVisit !== this.visit) {
        history.replaceState({ ...history.state, svmwVisit: this.visit }, "", url);
      }
    } catch {
      // Some frames have no address that may be changed.
    }
    this.href = location.href;
  }
}

/** One panel's state in the page's address, under a key of its own. */
export class Address {
  /** @param {number} index */
  constructor(index) {
    // Each panel may bring its own copy of this script, and a book may turn pages without loading.
    const shared = /** @type {{svmwAddress?: PageAddress}} */ (globalThis);
    if (shared.svmwAddress?.path !== location.pathname) shared.svmwAddress = new PageAddress();
    this.page = shared.svmwAddress;
    this.key = `svmw${index || ""}`;
  }

  /** The last that was written or opened. */
  get link() {
    return this.page.links.get(this.key) ?? "";
  }

  /** @param {string} link */
  write(link) {
    if (link === this.link || location.pathname !== this.page.path) return;
    this.page.follow(); // the browser may not have told of an anchor yet
    this.page.links.set(this.key, link);
    this.page.write();
  }

  /** @param {() => void} listener is told when a person goes to another link */
  onChange(listener) {
    this.page.listeners.set(this.key, listener);
  }

  /** A panel that takes shape moves the heading that the page was opened at. @param {Element} panel */
  keepHeadingInView(panel) {
    new ResizeObserver(() => this.page.seekHeading()).observe(panel);
  }
}

/**
 * Why something has not arrived. It may come yet, unless it `hasFailed`.
 * @typedef {{cause: string, hasFailed: boolean}} Trouble
 * @typedef {(signal: AbortSignal, waitsFor: (cause: string) => void) => Promise<unknown>} Attempt
 */

const SLOW_SECONDS = 30;
const RETRY_EVENT = "svmw-retry";

/** Every effort of the page that is in trouble begins again. */
export function retryAll() {
  dispatchEvent(new Event(RETRY_EVENT));
}

export function nextRetry() {
  return new Promise((resolve) => addEventListener(RETRY_EVENT, resolve, { once: true }));
}

/** A download that can be tried again. A slow one is reported, and never given up. */
export class Effort {
  /** @type {Trouble | null} */
  trouble = null;
  /** @type {Set<(trouble: Trouble | null) => void>} */
  watchers = new Set();
  current = new AbortController();
  succeed = () => {};

  /** @param {Attempt} attempt */
  constructor(attempt) {
    this.attempt = attempt;
    /** @type {Promise<void>} */
    this.success = new Promise((resolve) => (this.succeed = resolve));
    addEventListener(RETRY_EVENT, () => this.trouble && this.begin());
    this.begin();
  }

  async begin() {
    this.current.abort();
    this.current = new AbortController();
    const { signal } = this.current;
    let [cause, isSlow] = ["", false];
    const tellIfSlow = () => isSlow && !signal.aborted && this.tell({ cause, hasFailed: false });
    const timer = setTimeout(() => {
      isSlow = true;
      tellIfSlow();
    }, SLOW_SECONDS * 1000);
    this.tell(null);
    /** @type {Trouble | null} */
    let failure = null;
    try {
      await this.attempt(signal, (awaited) => {
        cause = awaited;
        tellIfSlow();
      });
    } catch (error) {
      failure = { cause: /** @type {Error} */ (error).message, hasFailed: true };
    }
    clearTimeout(timer);
    isSlow = false;
    if (signal.aborted) return;
    this.tell(failure);
    if (failure) this.current.abort();
    else this.succeed();
  }

  /** @param {Trouble | null} trouble */
  tell(trouble) {
    this.trouble = trouble;
    for (const watcher of this.watchers) watcher(trouble);
  }

  /**
   * Settles only when an attempt has succeeded.
   * @param {(trouble: Trouble | null) => void} watcher is told how things stand until then
   */
  async watched(watcher) {
    watcher(this.trouble);
    this.watchers.add(watcher);
    await this.success;
    this.watchers.delete(watcher);
  }
}

import { causeOfMishap } from "./causes.js";

/** Requests to `worker.js`, and its replies. */
export class Channel {
  /** @type {Map<number, {resolve: Function, reject: Function, hear?: Function}>} */
  pending = new Map();
  count = 0;

  /**
   * Gives none if the worker may not run, or is not there.
   * @param {string} source @param {AbortSignal} signal ends the worker
   */
  static async open(source, signal) {
    signal.throwIfAborted();
    try {
      const worker = new Worker(source, { type: "module" });
      signal.addEventListener("abort", () => worker.terminate());
      await new Promise((resolve, reject) => {
        worker.addEventListener("message", resolve, { once: true });
        worker.addEventListener("error", reject, { once: true });
      });
      return new Channel(worker);
    } catch {
      return null;
    }
  }

  /** @param {Worker} worker */
  constructor(worker) {
    this.worker = worker;
    worker.addEventListener("message", async ({ data: { id, news, mishap, error, reply } }) => {
      const asker = this.pending.get(id);
      if (news) return asker?.hear?.(news);
      this.pending.delete(id);
      if (mishap) asker?.reject(new Error(await causeOfMishap(mishap)));
      else if (error) asker?.reject(new Error(error, { cause: "Python" }));
      else asker?.resolve(reply);
    });
    worker.addEventListener("error", ({ message }) => {
      for (const { reject } of this.pending.values())
        reject(new Error(message, { cause: "Python" }));
      this.pending.clear();
    });
  }

  /**
   * @param {{type: string} & Record<string, unknown>} request
   * @param {(news: any) => void} [hear] is told how the work goes
   * @param {AbortSignal} [signal] stops its downloads
   * @returns {Promise<Uint8Array>}
   */
  ask(request, hear, signal) {
    const id = ++this.count;
    this.worker.postMessage({ ...request, id });
    signal?.addEventListener("abort", () => this.worker.postMessage({ type: "cancel", other: id }));
    return new Promise((resolve, reject) => this.pending.set(id, { resolve, reject, hear }));
  }
}

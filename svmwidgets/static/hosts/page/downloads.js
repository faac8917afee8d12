/**
 * Watches the worker's downloads. Left alone, Pyodide logs a failed one and then waits for ever,
 * or goes on without the file.
 *
 * With no `answer`, the worker could read none.
 * @typedef {{address: string, answer?: {status: number, type: string}}} Mishap
 */

const plainFetch = fetch.bind(globalThis);
const plainInstantiate = WebAssembly.instantiateStreaming;
/** @type {Downloads} */
let activeDownloads;

/** @param {string} address @returns {Promise<Mishap>} */
async function mishapOf(address) {
  // This also drops a damaged copy from the browser's cache.
  const response = await plainFetch(address, { cache: "reload" }).catch(() => null);
  response?.body?.cancel();
  const type = response?.headers.get("content-type") ?? "";
  return { address, answer: response ? { status: response.status, type } : undefined };
}

/** Those of one piece of work. Only one may run at a time. */
export class Downloads {
  /** @type {Set<string>} */
  pending = new Set();
  stopper = new AbortController();
  hasSucceeded = false;
  /** @type {(address: string) => void} */
  fail = () => {};

  /** @param {(address: string | undefined) => void} waitsFor is told the oldest on its way */
  constructor(waitsFor) {
    this.waitsFor = waitsFor;
  }

  /** Rejects with a `Mishap` at the first failure. @param {() => Promise<unknown>} work */
  async run(work) {
    this.stopper.signal.throwIfAborted();
    activeDownloads = this;
    /** @type {Promise<string>} */
    const failure = new Promise((resolve) => (this.fail = resolve));
    const failed = await Promise.race([failure, work().then(() => "")]);
    this.stopper.signal.throwIfAborted();
    this.hasSucceeded = !failed;
    if (!failed) return;
    this.stopper.abort();
    throw await mishapOf(failed);
  }

  /** @template T @param {string} address @param {Promise<T>} arrival */
  async watch(address, arrival) {
    this.pending.add(address);
    this.waitsFor([...this.pending][0]);
    try {
      return await arrival;
    } catch (error) {
      this.fail(address);
      throw error;
    } finally {
      this.pending.delete(address);
      this.waitsFor([...this.pending][0]);
    }
  }

  /** @param {string} address @param {RequestInit} [options] */
  async whole(address, options) {
    const response = await plainFetch(address, { ...options, signal: this.stopper.signal });
    if (!response.ok) throw new Error(response.statusText);
    await response.clone().arrayBuffer();
    return response;
  }
}

addEventListener("unhandledrejection", (event) => {
  if (!activeDownloads.hasSucceeded) event.preventDefault(); // `run` reports the failure
});
globalThis.fetch = (address, options) =>
  activeDownloads.watch(`${address}`, activeDownloads.whole(`${address}`, options));
WebAssembly.instantiateStreaming = async (source, imports) => {
  const response = await source;
  return plainInstantiate(response, imports).catch((error) => {
    activeDownloads.fail(response.url);
    throw error;
  });
};

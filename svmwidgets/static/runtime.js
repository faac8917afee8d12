/**
 * @typedef {{state: string, runtime: string, worker: string, package: Uint8Array,
 *   files: import("./files.js").FileOptions | null}} LiveOptions
 */

const START_SECONDS = 120;

/** Python in a web worker. Its requests are answered in order. */
class Runtime {
  /** @param {string} address @param {LiveOptions} options */
  constructor(address, options) {
    /** @type {Map<number, {resolve: Function, reject: Function, progress?: Function}>} */
    this.pending = new Map();
    this.count = 0;
    // A data address works from disk and in sandboxed frames too, where a blob's does not.
    const source = `data:text/javascript,${encodeURIComponent(options.worker)}`;
    this.worker = new Worker(source, { type: "module" });
    this.worker.addEventListener("message", ({ data }) => {
      const request = this.pending.get(data.id);
      if (data.progress) return request?.progress?.(data.progress);
      this.pending.delete(data.id);
      return data.error ? request?.reject(new Error(data.error)) : request?.resolve(data.reply);
    });
    this.worker.addEventListener("error", () => this.fail("the worker could not run"));
    const timer = setTimeout(() => this.fail("it took too long"), START_SECONDS * 1000);
    this.ready = this.ask({ address, package: options.package }).finally(() => clearTimeout(timer));
  }

  /** @param {string} reason */
  fail(reason) {
    this.worker.terminate();
    for (const { reject } of this.pending.values()) reject(new Error(reason));
    this.pending.clear();
  }

  /** @param {object} request @param {Function} [progress] @returns {Promise<Uint8Array>} */
  ask(request, progress) {
    const id = ++this.count;
    this.worker.postMessage({ ...request, id });
    return new Promise((resolve, reject) => this.pending.set(id, { resolve, reject, progress }));
  }
}

/**
 * All the panels of a page share one, though each brings its own copy of this script.
 * @param {LiveOptions} options
 */
export async function sharedRuntime(options) {
  const page = /** @type {{svmwRuntimes?: Map<string, Runtime>}} */ (globalThis);
  page.svmwRuntimes ??= new Map();
  const address = new URL(options.runtime, document.baseURI).href;
  const key = `${address} ${options.package.length}`;
  const runtime = page.svmwRuntimes.get(key) ?? new Runtime(address, options);
  page.svmwRuntimes.set(key, runtime);
  await runtime.ready;
  return runtime;
}

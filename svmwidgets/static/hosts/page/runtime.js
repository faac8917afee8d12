/**
 * @typedef {{state: string, runtime: string, worker: string, package: Uint8Array,
 *   detector: Uint8Array | null,
 *   files: import("../../controls/files.js").FileOptions | null}} LiveOptions
 */

const START_SECONDS = 120;

/** Python in a web worker. Its requests are answered in order. */
class Runtime {
  /** @param {string} address @param {LiveOptions} options */
  constructor(address, options) {
    /** @type {{resolve: Function, reject: Function, report?: Function}[]} */
    this.pending = [];
    // A data address works from disk and in sandboxed frames too, where a blob's does not.
    const source = `data:text/javascript,${encodeURIComponent(options.worker)}`;
    this.worker = new Worker(source, { type: "module" });
    this.worker.addEventListener("message", ({ data }) => {
      if (data.progress) this.pending[0]?.report?.(data);
      else if (data.error) this.pending.shift()?.reject(new Error(data.error));
      else this.pending.shift()?.resolve(data.reply);
    });
    this.worker.addEventListener("error", () => this.fail("the worker could not run"));
    const timer = setTimeout(() => this.fail("it took too long"), START_SECONDS * 1000);
    this.ready = this.ask({ address, package: options.package }).finally(() => clearTimeout(timer));
  }

  /** @param {string} reason */
  fail(reason) {
    this.worker.terminate();
    for (const { reject } of this.pending.splice(0)) reject(new Error(reason));
  }

  /** @param {object} request @param {Function} [report] @returns {Promise<Uint8Array>} */
  ask(request, report) {
    this.worker.postMessage(request);
    return new Promise((resolve, reject) => this.pending.push({ resolve, reject, report }));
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

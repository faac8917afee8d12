/** @import { Attachment } from "./content.js" */
/** @import { Attempt } from "./effort.js" */
import { causeOfDelay, causeOfNoWorker } from "./causes.js";
import { Channel } from "./channel.js";
import { attached } from "./content.js";
import { Effort } from "./effort.js";

/**
 * @typedef {{state: string, runtime: string, packages: string[], worker: string,
 *   workerFile: string, package: Attachment, detector: Attachment | null,
 *   files: import("../../controls/files.js").FileOptions | null}} LiveOptions
 * @typedef {Parameters<Attempt>[1]} WaitsFor
 */

const FIRST_IMPORTS = "import contourpy\nfrom svmwidgets.publish.live import LivePanel";

/** @param {Attachment} attachment @param {WaitsFor} waitsFor */
async function awaitedAttachment(attachment, waitsFor) {
  if (!("file" in attachment)) return attachment;
  const address = new URL(attachment.file, document.baseURI).href;
  waitsFor(causeOfDelay(address));
  const bytes = await attached(attachment).catch(() => {
    throw new Error(navigator.onLine ? `${address} did not arrive.` : "This device is offline.");
  });
  waitsFor(causeOfDelay(undefined));
  return bytes;
}

/** Python in a web worker, and the libraries that it loads when a file needs them. */
class Runtime {
  /** @type {Channel | null} */
  channel = null;
  /** @type {Map<string, Effort>} */
  readers = new Map();

  /** @param {string} address @param {LiveOptions} options */
  constructor(address, options) {
    this.address = address;
    this.options = options;
    this.starting = new Effort((signal, waitsFor) =>
      this.start(signal, waitsFor).catch((error) => {
        if (error.cause !== "Python") throw error;
        throw new Error(`It stopped as it started (${error.message}). ${address} may be damaged.`);
      }),
    );
  }

  /** @param {AbortSignal} signal @param {WaitsFor} waitsFor */
  async start(signal, waitsFor) {
    const { address, options } = this;
    if (!globalThis.WebAssembly)
      throw new Error("It needs WebAssembly, which this browser has turned off.");
    if (address.startsWith("file:")) {
      throw new Error(
        `A browser runs nothing from ${address}. Put the page and that folder on a web server.`,
      );
    }
    const channel = await this.openChannel(signal, waitsFor);
    const hear = (/** @type {{awaited?: string}} */ news) => waitsFor(causeOfDelay(news.awaited));
    const [archive] = await Promise.all([
      awaitedAttachment(options.package, waitsFor),
      channel.ask({ type: "start", address, packages: options.packages }, hear),
    ]);
    await channel.ask({ type: "install", archive, code: FIRST_IMPORTS });
    this.channel = channel;
  }

  /**
   * The runtime's own file needs no CORS and passes a content security policy, but a browser runs
   * it only from the page's site. A data address works from disk and in sandboxed frames too.
   * @param {AbortSignal} signal @param {WaitsFor} waitsFor
   */
  async openChannel(signal, waitsFor) {
    const { worker, workerFile } = this.options;
    const hosted = new URL(this.address).origin === origin ? [this.address + workerFile] : [];
    waitsFor(causeOfDelay(hosted[0]));
    for (const source of [...hosted, `data:text/javascript,${encodeURIComponent(worker)}`]) {
      const channel = await Channel.open(source, signal);
      if (channel) return channel;
    }
    throw new Error(causeOfNoWorker(this.address, workerFile));
  }

  /** Once it has started. @type {Channel["ask"]} */
  ask(...request) {
    return /** @type {Channel} */ (this.channel).ask(...request);
  }

  /** To ask again after a failure is to retry. @param {string} module @param {Attachment | null} carried */
  reader(module, carried) {
    /** @type {Attempt} */
    const attempt = async (signal, waitsFor) =>
      carried
        ? this.ask({ type: "install", archive: await awaitedAttachment(carried, waitsFor) })
        : this.ask(
            { type: "load", module },
            (news) => waitsFor(causeOfDelay(news.awaited)),
            signal,
          );
    const effort = this.readers.get(module) ?? new Effort(attempt);
    this.readers.set(module, effort);
    if (effort.trouble?.hasFailed) effort.begin();
    return effort;
  }
}

/**
 * All the panels of a page share one, though each may bring its own copy of this script.
 * @param {LiveOptions} options
 */
export function sharedRuntime(options) {
  const page = /** @type {{svmwRuntimes?: Map<string, Runtime>}} */ (globalThis);
  page.svmwRuntimes ??= new Map();
  const address = new URL(options.runtime, document.baseURI).href;
  const key = `${address} ${"file" in options.package ? options.package.file : options.package.length}`;
  const runtime = page.svmwRuntimes.get(key) ?? new Runtime(address, options);
  page.svmwRuntimes.set(key, runtime);
  return runtime;
}

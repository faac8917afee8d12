/** Runs `publish/live.py` under Pyodide, away from the page's own thread. */
import { Downloads } from "./downloads.js";

/** @type {any} */
let python;
/** @type {Map<string, any>} */
const panels = new Map();
/** By their requests. @type {Map<number, Downloads>} */
const loads = new Map();
/** @type {Promise<unknown>} */
let lastLoad = Promise.resolve();

/** One after another, while panels go on answering. @param {number} id @param {(downloads: Downloads) => Promise<unknown>} work */
function loading(id, work) {
  const downloads = new Downloads((awaited) => postMessage({ id, news: { awaited } }));
  loads.set(id, downloads);
  const done = lastLoad.then(() => downloads.run(() => work(downloads)));
  lastLoad = done.catch(() => {});
  return done;
}

/** @type {Record<string, (request: any) => unknown>} */
const HANDLERS = {
  /** @param {{id: number, address: string, packages: string[]}} request */
  start: ({ id, address, packages }) =>
    loading(id, async (downloads) => {
      /** @param {string} name */
      const imported = (name) => downloads.watch(address + name, import(address + name));
      const { loadPyodide } = await imported("pyodide.mjs");
      // Pyodide's own import of it may fail first. Its error waits, since ours names the cause.
      const script = imported("pyodide.asm.mjs").catch(() => {});
      python = await loadPyodide({ indexURL: address, packages }).finally(() => script);
    }),

  /** @param {{archive: Uint8Array, code?: string}} request */
  install({ archive, code = "" }) {
    python.unpackArchive(archive, "zip");
    python.runPython(`import importlib\nimportlib.invalidate_caches()\n${code}`);
  },

  /** @param {{id: number, module: string}} request */
  load: ({ id, module }) => loading(id, () => python.loadPackagesFromImports(`import ${module}`)),

  /** @param {{other: number}} request */
  cancel: ({ other }) => loads.get(other)?.stopper.abort(),

  /** @param {{panel: string, state: string}} request */
  create({ panel, state }) {
    panels.set(panel, python.globals.get("LivePanel")(state, reportProgress));
  },

  /** @param {{panel: string, events: string, upload?: Uint8Array}} request */
  handle({ panel, events, upload }) {
    const content = upload && python.toPy(upload);
    const reply = panels.get(panel).handle(events, content);
    try {
      return reply.toJs();
    } finally {
      for (const proxy of [content, reply]) proxy?.destroy();
    }
  },
};

let latestRequest = 0;

/** @param {number} share @param {string} text */
function reportProgress(share, text) {
  postMessage({ id: latestRequest, news: { progress: { share, text } } });
}

addEventListener("message", async ({ data: request }) => {
  const { id } = request;
  latestRequest = id;
  try {
    postMessage({ id, reply: await HANDLERS[request.type](request) });
  } catch (/** @type {any} */ error) {
    const line = `${error?.message ?? error}`.trim().split("\n").at(-1);
    postMessage(error?.address ? { id, mishap: error } : { id, error: line || "unknown error" });
  }
});
postMessage("running");

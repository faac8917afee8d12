/** Runs `publish/live.py` under Pyodide, away from the page's own thread. */

/** @type {any} */
let python;
/** @type {Map<string, any>} */
const panels = new Map();

/** @param {string} address @param {Uint8Array} source */
async function start(address, source) {
  const { loadPyodide } = await import(`${address}pyodide.mjs`);
  python = await loadPyodide({ indexURL: address, packages: ["numpy", "contourpy"] });
  python.unpackArchive(source, "zip");
  python.runPython("import contourpy\nfrom svmwidgets.publish.live import LivePanel");
}

/** @param {number} share @param {string} text */
function progress(share, text) {
  postMessage({ progress: { share, text } });
}

/**
 * @param {{panel: string, state?: string, detector?: Uint8Array, events: string,
 *   upload?: Uint8Array}} request
 */
function answer({ panel, state, detector, events, upload }) {
  if (detector) {
    python.unpackArchive(detector, "zip");
    python.runPython("import importlib\nimportlib.invalidate_caches()");
  }
  if (state) panels.set(panel, python.globals.get("LivePanel")(state, progress));
  const content = upload && python.toPy(upload);
  const reply = panels.get(panel).handle(events, content);
  try {
    return reply.toJs();
  } finally {
    for (const proxy of [content, reply]) proxy?.destroy();
  }
}

addEventListener("message", async ({ data }) => {
  try {
    postMessage({ reply: data.address ? await start(data.address, data.package) : answer(data) });
  } catch (error) {
    const lines = `${error}`.trim().split("\n");
    postMessage({ error: lines.at(-1) || "unknown error" });
  }
});

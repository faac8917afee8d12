/**
 * What Colab's page does for a custom widget manager, going by that manager's published interface:
 * it keeps each model's state, lends it a comm, and shows outputs. All share this one document.
 */
import { startKernel } from "./kernel.js";

const VIEW = "application/vnd.jupyter.widget-view+json";
const [models, displays] = [new Map(), new Map()];

/** One widget's state, and every message that it has had from the kernel. */
class Model {
  state = {};
  heard = [];
  isClosed = false;
  change = Promise.withResolvers();

  hear({ content: { data }, buffers }) {
    if (data.state && data.method !== "echo_update") {
      const state = structuredClone(data.state);
      for (const [index, path] of (data.buffer_paths ?? []).entries()) {
        path.slice(0, -1).reduce((part, key) => part[key], state)[path.at(-1)] = buffers[index];
      }
      Object.assign(this.state, state);
    }
    this.heard.push({ data, buffers });
    this.wake();
  }

  wake() {
    this.change.resolve();
    this.change = Promise.withResolvers();
  }

  async *from(start) {
    for (let at = start; at < this.heard.length || !this.isClosed; ) {
      if (at < this.heard.length) yield structuredClone(this.heard[at++]);
      else await this.change.promise;
    }
  }
}

async function getModelState(comm_id) {
  const model = models.get(comm_id);
  if (!model) return undefined;
  const [state, start] = [structuredClone(model.state), model.heard.length];
  const comm = {
    send: (data, options) => request("comm_msg", { comm_id, data }, options?.buffers),
    close: () => request("comm_close", { comm_id, data: {} }),
    messages: { [Symbol.asyncIterator]: () => model.from(start) },
  };
  const [modelName, modelModule] = [state._model_name, state._model_module];
  return { modelName, modelModule, modelModuleVersion: state._model_module_version, state, comm };
}

async function show({ data, metadata, transient }) {
  const known = displays.get(transient?.display_id);
  const output = known ?? document.body.appendChild(document.createElement("div"));
  if (transient?.display_id) displays.set(transient.display_id, output);
  if (data[VIEW]) {
    // An output names its manager, as anywidget's metadata does.
    const { createWidgetManager } = await import(metadata[VIEW].colab.custom_widget_manager.url);
    await createWidgetManager({ getModelState }).render(data[VIEW].model_id, output);
  } else if (data["text/html"]) {
    output.replaceChildren(document.createRange().createContextualFragment(data["text/html"]));
  } else {
    output.textContent = data["text/plain"];
  }
}

const request = await startKernel((message) => {
  const { msg_type, content } = message;
  if (msg_type === "comm_open") models.set(content.comm_id, new Model());
  const model = models.get(content.comm_id);
  if (msg_type === "comm_close" && model) {
    model.isClosed = true;
    model.wake();
  } else if (model) model.hear(message);
  else if (/display_data|execute_result/.test(msg_type)) show(content);
  else if (msg_type === "error") throw new Error(`${content.ename}: ${content.evalue}`);
  else if (content.name === "stderr") console.error(content.text);
});

window.runCell = (code) => request("execute_request", { code, silent: false, allow_stdin: true });

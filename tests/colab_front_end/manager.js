/**
 * Stands in for Colab's widget manager, with its `createWidgetManager` and its drafts of the widget
 * packages. Like that one, it is made anew for each output, and knows only the models shown there.
 */
import * as base from "@jupyter-widgets/base";
import { ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import { Widget } from "@lumino/widgets";

const modules = { "@jupyter-widgets/base": base, "@jupyter-widgets/controls": controls };
globalThis.define = (_, makeClasses) => {
  modules.anywidget = makeClasses(base);
};
await import("anywidget"); // an AMD module
delete globalThis.define;

const href = new URL("manager.css", import.meta.url);
document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));

/** The comm that a model expects, over the one that the page lends. */
function adapted(lent, comm_id) {
  let onClose;
  async function listen(onMessage) {
    for await (const { data, buffers } of lent.messages) {
      const bytes = buffers.map((buffer) => new Uint8Array(buffer));
      onMessage({ content: { comm_id, data }, buffers: bytes });
    }
    onClose();
  }
  return {
    comm_id,
    close: lent.close,
    on_close(listener) {
      onClose = listener;
    },
    on_msg: listen,
    async send(data, callbacks, _, buffers) {
      await lent.send(data, { buffers });
      // A model holds back its next change until it hears this.
      callbacks?.iopub?.status?.({ content: { execution_state: "idle" } });
    },
  };
}

export function createWidgetManager({ getModelState }) {
  const manager = new ManagerBase();
  const asked = {};

  async function create(model_id) {
    const { state, comm } = await getModelState(model_id);
    const found = base.remove_buffers(state);
    base.put_buffers(state, found.buffer_paths, found.buffers); // as DataViews, like an update's
    const [model_name, model_module] = [state._model_name, state._model_module];
    const options = { model_id, model_name, model_module, comm: adapted(comm, model_id) };
    return manager.new_model(options, state);
  }

  return Object.assign(manager, {
    loadClass: async (name, module) => modules[module][name],
    get_model: (id) => (asked[id] ??= create(id)),
    async render(id, output) {
      const view = await manager.create_view(await manager.get_model(id));
      Widget.attach(view.luminoWidget, output);
    },
  });
}

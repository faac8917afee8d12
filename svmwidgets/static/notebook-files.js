/** @import { AnyModel } from "@anywidget/types" */
import { download, fileBar } from "./files.js";
import { hearAfterLateStart } from "./notebook-life.js";

const PIECE_BYTES = 2 ** 21;

/** @param {{model: AnyModel, el: HTMLElement}} context */
function render({ model, el }) {
  const options = model.get("options");
  const view = Math.random();
  /** @param {File} file */
  const open = async (file) => {
    const { name, size } = file;
    for (let offset = 0; offset < Math.max(size, 1); offset += PIECE_BYTES) {
      const piece = await file.slice(offset, offset + PIECE_BYTES).arrayBuffer();
      model.send({ type: "piece", name, size, offset }, undefined, [piece]);
    }
  };
  /** @param {{view: number, format: string}} message @param {DataView[]} buffers */
  const receive = (message, [content]) => {
    if (message.view === view) download(`${options.stem}.${message.format}`, content);
  };
  model.on("msg:custom", receive);
  el.append(
    fileBar(options, {
      open,
      save: (format) => model.send({ type: "save", format, view }),
      refuse: (reason) => model.send({ type: "refuse", reason }),
    }),
  );
  return () => model.off("msg:custom", receive);
}

/** @param {{model: AnyModel}} context */
function initialize({ model }) {
  hearAfterLateStart(model);
}

export default { initialize, render };

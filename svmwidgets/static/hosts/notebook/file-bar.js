/** @import { AnyModel } from "@anywidget/types" */
/** @import { Send } from "../../events.js" */
import { fileBar } from "../../controls/files.js";
import { download } from "../../dom.js";
import { hearAfterLateStart } from "./lifetime.js";

const PIECE_BYTES = 2 ** 21;

/** @param {{model: AnyModel, el: HTMLElement}} context */
function render({ model, el }) {
  const options = model.get("options");
  const view = Math.random();
  /** @type {Send} */
  const send = (event) => {
    if (event.type === "save") model.send({ type: "save", format: event.value, view });
    if (event.type !== "upload") return;
    const [{ name, bytes, is_test }, size] = [event, event.bytes.length];
    for (let offset = 0; offset < Math.max(size, 1); offset += PIECE_BYTES) {
      const piece = bytes.slice(offset, offset + PIECE_BYTES).buffer;
      model.send({ type: "piece", name, size, offset, is_test }, undefined, [piece]);
    }
  };
  /** @param {{view: number, format: string}} message @param {BufferSource[]} buffers */
  const receive = (message, [content]) => {
    if (message.view === view) download(`${options.stem}.${message.format}`, content);
  };
  model.on("msg:custom", receive);
  el.append(fileBar(options, send, (reason) => model.send({ type: "refuse", reason })));
  return () => model.off("msg:custom", receive);
}

/** @type {import("@anywidget/types").AnyWidget} */
export default { initialize: ({ model }) => void hearAfterLateStart(model), render };

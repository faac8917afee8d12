/** @import { AnyModel } from "@anywidget/types" */
/** @import { Send } from "../../events.js" */
import { fileBar } from "../../controls/files.js";
import { download } from "../../dom.js";

const PIECE_BYTES = 2 ** 21;

/**
 * The Upload and Save buttons of a panel that a kernel drives, through `widgets/files.py`.
 * @param {AnyModel} model @param {AbortSignal} signal ends their view
 */
export function kernelFileBar(model, signal) {
  const options = model.get("options");
  const view = Math.random();
  /** @type {Send} */
  const send = async (event) => {
    if (event.type === "save") model.send({ type: "save", format: event.value, view });
    if (event.type !== "upload") return;
    const [{ name, bytes, is_test }, size] = [event, event.bytes.length];
    for (let offset = 0; offset < Math.max(size, 1); offset += PIECE_BYTES) {
      const piece = bytes.slice(offset, offset + PIECE_BYTES).buffer;
      // In marimo each message is a request of its own, which could overtake the one before.
      await model.send({ type: "piece", name, size, offset, is_test }, undefined, [piece]);
    }
  };
  /** @param {{view: number, format: string}} message @param {BufferSource[]} buffers */
  const receive = (message, buffers) => {
    if (message.view === view) download(`${options.stem}.${message.format}`, buffers[0]);
  };
  model.on("msg:custom", receive);
  signal.addEventListener("abort", () => model.off("msg:custom", receive));
  return fileBar(options, send, (reason) => model.send({ type: "refuse", reason }));
}

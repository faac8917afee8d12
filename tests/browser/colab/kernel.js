/** A Jupyter server's kernel, over the WebSocket that this page's address names. */

/** A count, the offset of each part, and then the message and its buffers. */
function packed(message, buffers) {
  const parts = [new TextEncoder().encode(JSON.stringify(message)), ...buffers];
  const head = new DataView(new ArrayBuffer(4 * (parts.length + 1)));
  head.setUint32(0, parts.length);
  let offset = head.byteLength;
  for (const [index, part] of parts.entries()) {
    head.setUint32(4 * (index + 1), offset);
    offset += part.byteLength;
  }
  return new Blob([head, ...parts]);
}

function unpacked(data) {
  if (typeof data === "string") return { ...JSON.parse(data), buffers: [] };
  const head = new DataView(data);
  const starts = Array.from({ length: head.getUint32(0) }, (_, at) => head.getUint32(4 * at + 4));
  const [text, ...buffers] = starts.map((start, at) => data.slice(start, starts[at + 1]));
  return { ...JSON.parse(new TextDecoder().decode(text)), buffers };
}

/** Gives a function that sends a request, and resolves when the kernel has dealt with it. */
export async function startKernel(onBroadcast) {
  const session = crypto.randomUUID();
  const socket = new WebSocket(new URLSearchParams(location.search).get("kernel"));
  socket.binaryType = "arraybuffer";
  const waiting = new Map();
  socket.addEventListener("message", ({ data }) => {
    const message = unpacked(data);
    if (message.channel !== "iopub") return;
    onBroadcast(message);
    if (message.content.execution_state === "idle") waiting.get(message.parent_header.msg_id)?.();
  });
  await new Promise((opened) => socket.addEventListener("open", opened));
  return (msg_type, content, buffers = []) => {
    const header = { msg_id: crypto.randomUUID(), msg_type, session, username: "", version: "5.3" };
    const message = { channel: "shell", header, parent_header: {}, metadata: {}, content };
    socket.send(buffers.length ? packed(message, buffers) : JSON.stringify(message));
    return new Promise((done) => waiting.set(header.msg_id, done));
  };
}

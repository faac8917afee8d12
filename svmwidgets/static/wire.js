/** @import { Numbers } from "./types.js" */

const ARRAY_TYPES = { u8: Uint8Array, i16: Int16Array, i32: Int32Array, f32: Float32Array };

/**
 * @param {Uint8Array} bytes
 * @param {[keyof typeof ARRAY_TYPES | "h64", number, number, number[]]} description
 * @returns {Numbers}
 */
function unpackArray(bytes, [kind, length, offset, steps]) {
  if (kind === "u8" && !steps.length) return bytes.subarray(offset, offset + length);
  const values = kind === "h64" ? new Float64Array(length) : new ARRAY_TYPES[kind](length);
  const target = new Uint8Array(values.buffer);
  const stride = values.BYTES_PER_ELEMENT;
  let source = offset;
  for (let plane = kind === "h64" ? 4 : 0; plane < stride; plane++) {
    for (let at = plane; at < target.length; at += stride) target[at] = bytes[source++];
  }
  for (const step of steps) {
    for (let at = step; at < length; at++) values[at] += values[at - step];
  }
  return values;
}

/**
 * Reads the format of `render/packing.py`.
 * @param {Uint8Array} bytes
 */
export function unpack(bytes) {
  const end = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const arrays = bytes.subarray(end);
  const header = new TextDecoder().decode(bytes.subarray(4, end));
  return JSON.parse(header, (_, value) => (value?.$ ? unpackArray(arrays, value.$) : value));
}

/** @param {Uint8Array} bytes */
export async function inflate(bytes) {
  const stream = new DecompressionStream("deflate");
  const writer = stream.writable.getWriter();
  // A failure reaches the reader as well, which reports it.
  writer.write(new Uint8Array(bytes)).catch(() => {});
  writer.close().catch(() => {});
  return new Uint8Array(await new Response(stream.readable).arrayBuffer());
}

/**
 * A part of a live message, whose first byte says whether the rest is deflated.
 * @param {ArrayBufferView} view
 */
export async function unpackFlagged(view) {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  return unpack(bytes[0] ? await inflate(bytes.subarray(1)) : bytes.subarray(1));
}

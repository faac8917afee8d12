/** @import { Send } from "../events.js" */
/** @import { Frame, Message, Numbers } from "./types.js" */

const ARRAY_TYPES = { u8: Uint8Array, i16: Int16Array, i32: Int32Array, f32: Float32Array };
const UTF8 = new TextDecoder();

/** Images are most of a frame, and a loop over one type of array is quicker. @param {Uint8Array} differences @param {number} step */
function summedBytes(differences, step) {
  const sums = differences.slice();
  for (let at = step; at < sums.length; at++) sums[at] += sums[at - step];
  return sums;
}

/**
 * @param {Uint8Array} bytes
 * @param {[keyof typeof ARRAY_TYPES | "h64", number, number, number[]]} description
 * @returns {Numbers}
 */
function unpackArray(bytes, [kind, length, offset, steps]) {
  if (kind === "u8") return steps.reduce(summedBytes, bytes.subarray(offset, offset + length));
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
  const header = UTF8.decode(bytes.subarray(4, end));
  return JSON.parse(header, (_, value) => (value?.$ ? unpackArray(arrays, value.$) : value));
}

/**
 * Written and read by hand: a `Response` would wait for turns of the event loop, in which the
 * page handles other messages and paints without the new picture.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export async function inflate(bytes) {
  const { readable, writable } = new DecompressionStream("deflate");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  Promise.allSettled([writer.write(bytes), writer.close()]); // the reader is told of any failure
  const chunks = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
  }
  const whole = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}

/**
 * A part of a live message, whose first byte says whether the rest is deflated.
 * @param {ArrayBufferView<ArrayBuffer>} view
 */
async function unpackFlagged(view) {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  return unpack(bytes[0] ? await inflate(bytes.subarray(1)) : bytes.subarray(1));
}

/**
 * Gives a function that decodes live messages, each of which leaves out parts of the one before.
 * Those that arrive during a decoding become one frame, so some calls give none.
 * @param {Send} send
 * @returns {(message: Message) => Promise<Frame | undefined>}
 */
export function frameDecoder(send) {
  /** @type {Map<string, any>} */
  let held = new Map();
  /** @type {Message | null} */
  let waiting = null;
  /** @type {Promise<Frame | undefined>} */
  let last = Promise.resolve(undefined);
  const decodeWaiting = async () => {
    if (!waiting) return;
    const { root, sight, seen, keys, parts } = waiting;
    waiting = null;
    const all = [...new Set([...keys, ...Object.keys(parts)])];
    if (!all.every((key) => held.has(key) || key in parts)) return void send({ type: "resend" });
    const values = await Promise.all(all.map((key) => held.get(key) ?? unpackFlagged(parts[key])));
    held = new Map(all.map((key, index) => [key, values[index]]));
    return { root, sight: sight && held.get(sight), seen, part: held.get.bind(held) };
  };
  return (message) => {
    waiting = { ...message, parts: { ...waiting?.parts, ...message.parts } };
    last = last.then(decodeWaiting, decodeWaiting);
    return last;
  };
}

import { html } from "../../dom.js";
import { inflate, unpack } from "../../view/wire.js";

/**
 * Bytes that a single page carries. A site keeps them in a file, which is fetched when wanted.
 * @typedef {Uint8Array | {file: string}} Attachment
 */

/** @type {Map<string, Promise<Uint8Array>>} */
const attachmentFiles = new Map();

/** @param {string} text */
function decodedPayload(text) {
  const encoded = atob(text);
  const bytes = new Uint8Array(encoded.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = encoded.charCodeAt(at);
  return inflate(bytes);
}

/** The file is a script, since a page that is opened from disk may fetch nothing else. @param {string} src */
async function fileContents(src) {
  const script = html("script", { src });
  try {
    await new Promise((resolve, reject) => {
      script.addEventListener("load", resolve);
      script.addEventListener("error", () => reject(new Error(`${src} did not arrive`)));
      document.head.append(script);
    });
  } finally {
    script.remove();
  }
  return decodedPayload(/** @type {any} */ (script).payload);
}

/** A file is fetched once, or again after a failure. @param {Attachment} attachment */
export async function attached(attachment) {
  if (!("file" in attachment)) return attachment;
  const { file } = attachment;
  const arriving = attachmentFiles.get(file) ?? fileContents(file);
  attachmentFiles.set(file, arriving);
  arriving.catch(() => attachmentFiles.delete(file));
  return arriving;
}

/** @param {HTMLElement} root @param {() => void} listener is told whenever it nears the window */
function whenNear(root, listener) {
  /** @type {IntersectionObserverCallback} */
  const seen = (entries) => entries.some((entry) => entry.isIntersecting) && listener();
  new IntersectionObserver(seen, { rootMargin: "50%" }).observe(root);
}

/**
 * A site's panel opens on one picture. The others come after every panel's first, and only when
 * the reader nears it or asks for one.
 * @param {HTMLElement} root @param {string} file
 */
async function stagedContent(root, file) {
  const content = unpack(await attached({ file }));
  const panels = /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll(".svmw-page[data-file]")
  );
  const firsts = Promise.allSettled(
    [...panels].map(({ dataset }) => attached({ file: `${dataset.file}` })),
  );
  const complete = async () => {
    if (content.rest) Object.assign(content.parts, unpack(await attached(content.rest)));
    content.rest = null;
  };
  // A failure is told when a frame is wanted, and tried again then.
  const ahead = async () => {
    if (root.dataset.mode !== "live") await complete().catch(() => {});
  };
  firsts.then(() => whenNear(root, ahead));
  const isInView = () => root.getBoundingClientRect().top < innerHeight;
  return { ...content, complete, loaded: firsts.then(() => (isInView() ? ahead() : undefined)) };
}

/**
 * What `publish/page.py` stored for a panel, with its styles put in place.
 * Its `loaded` never fails, and settles when the pictures on show need the network no longer.
 * @param {HTMLElement} root
 */
export async function contentOf(root) {
  if (root.dataset.file) return stagedContent(root, root.dataset.file);
  const content = unpack(await decodedPayload(root.querySelector("script")?.textContent ?? ""));
  const sheets = [...document.querySelectorAll("style[data-svmw]")];
  if (!sheets.some((sheet) => sheet.textContent === content.styles)) {
    document.head.prepend(html("style", { "data-svmw": "" }, content.styles));
  }
  return { ...content, loaded: Promise.resolve() };
}

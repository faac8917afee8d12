/** @import { Mishap } from "./downloads.js" */

/** Why a file of the runtime did not load, in words for a reader and for the page's author. */

const MEDIA_TYPES = {
  ".mjs": { name: "text/javascript", pattern: /(java|ecma)script/i },
  ".wasm": { name: "application/wasm", pattern: /^application\/wasm$/i },
};
const EMPTY_WASM = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
const POLICY = "This site's content security policy";

/** @param {string} address */
function fileAndFolder(address) {
  return [address.slice(address.lastIndexOf("/") + 1), new URL(".", address).href];
}

/** @param {string | undefined} address of a file that is on its way */
export function causeOfDelay(address) {
  if (!address) return "Its files have arrived, but this device is slow or busy.";
  const [file, folder] = fileAndFolder(address);
  return `The connection or the server is slow: ${file} has not yet arrived from ${folder}.`;
}

/** @param {string} runtime its folder @param {string} file the worker's there */
export function causeOfNoWorker(runtime, file) {
  const start = `${POLICY} forbids the worker that the page carries`;
  if (origin === "null") {
    return `${start}, and a frame that is sandboxed without allow-same-origin can use no other.`;
  }
  return new URL(runtime).origin === origin
    ? `${start}, and ${file} did not start from ${runtime}. The command “svmwidgets runtime” puts it there.`
    : `${start}. Its author can host the runtime on this same site, with the command “svmwidgets runtime”.`;
}

/** Whether the page's policy stops `attempt`. Not all browsers tell a worker. @param {() => Promise<unknown>} attempt */
async function isForbidden(attempt) {
  let isViolated = false;
  const heard = (/** @type {SecurityPolicyViolationEvent} */ { disposition }) => {
    isViolated ||= disposition === "enforce";
  };
  document.addEventListener("securitypolicyviolation", heard);
  const hasFailed = await attempt().then(
    () => false,
    () => true,
  );
  await new Promise((resolve) => setTimeout(resolve, 50)); // the event comes after the error
  document.removeEventListener("securitypolicyviolation", heard);
  return hasFailed && isViolated;
}

/** A browser tells a script nothing of why a request failed, so this asks again. @param {Mishap} mishap */
export async function causeOfMishap({ address, answer }) {
  const [file, folder] = fileAndFolder(address);
  const forbidden = `${POLICY} forbids files from ${folder}.`;
  if (answer) {
    const cause = causeInAnswer(file, folder, answer);
    if (cause) return cause;
    if (file.endsWith(".mjs") && (await isForbidden(() => import(address)))) return forbidden;
    if (!(await WebAssembly.instantiate(EMPTY_WASM).catch(() => null))) {
      return `${POLICY} forbids WebAssembly, in which Python runs.`;
    }
    const orOld = /\.(mjs|wasm)$/.test(file) ? ", or this browser is too old for it" : "";
    return `${file} arrived from ${folder} damaged or incomplete${orOld}.`;
  }
  /** @param {RequestMode} mode */
  const asked = (mode) => fetch(address, { method: "HEAD", cache: "no-store", mode });
  const reply = await asked("cors")
    .catch(() => asked("no-cors"))
    .catch(() => null);
  if (!reply && (await isForbidden(() => asked("no-cors")))) return forbidden;
  if (!reply && !navigator.onLine) return "This device is offline.";
  if (!reply && location.protocol === "https:" && address.startsWith("http:")) {
    return `A page at an https address may not load files from ${folder}, which is not one.`;
  }
  if (!reply) return `${folder} cannot be reached. The server is down, or something blocks it.`;
  if (reply.status >= 400) return causeInAnswer(file, folder, { status: reply.status, type: "" });
  const orMissing = reply.ok ? "" : ", or the file is missing";
  return `${folder} does not let this page read ${file}: its server must send “Access-Control-Allow-Origin: *”${orMissing}.`;
}

/** Empty if nothing is wrong with it. @param {string} file @param {string} folder @param {{status: number, type: string}} answer */
function causeInAnswer(file, folder, { status, type }) {
  if ([404, 410].includes(status)) return `${file} is missing from ${folder}.`;
  if ([401, 403].includes(status)) return `${folder} refuses access to ${file} (error ${status}).`;
  if (status >= 400) return `${folder} failed to send ${file} (error ${status}).`;
  if (type.startsWith("text/html")) {
    return `${folder} sent a web page in place of ${file}. The file is missing, or needs a sign-in.`;
  }
  const [, wanted] = Object.entries(MEDIA_TYPES).find(([end]) => file.endsWith(end)) ?? [];
  if (wanted && !wanted.pattern.test(type)) {
    return `${folder} sends ${file} as ${type || "no type"}, and browsers run it only as ${wanted.name}.`;
  }
  return "";
}

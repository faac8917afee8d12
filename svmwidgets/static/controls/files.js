/** @import { Send } from "../events.js" */
import { html } from "../dom.js";

/** @typedef {{takesData: boolean, formats: [string, string][], stem?: string}} FileOptions */

const MAX_FILE_BYTES = 100e6;

/**
 * The Open button and the Save menu.
 * @param {FileOptions} options @param {Send} send
 * @param {(reason: string) => void} refuse
 */
export function fileBar({ takesData, formats }, send, refuse) {
  const input = html("input", { type: "file", hidden: "", "aria-label": "File to open" });
  const title = takesData ? "Open a data file or a saved state" : "Open a saved state";
  const button = html("button", { type: "button", class: "svmw-control-upload", title });
  button.append(takesData ? "Upload…" : "Open…");
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    input.value = "";
    if (file && file.size > MAX_FILE_BYTES) {
      refuse(`${file.name} is larger than the limit of 100 MB. Save a sample of its rows.`);
    } else if (file) {
      send({ type: "upload", name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
    }
  });
  const choices = formats.map(([value, label]) => html("option", { value }, label));
  const menu = html("select", { class: "svmw-control-save", "aria-label": "Save" });
  menu.append(html("option", { value: "" }, "Save…"), ...choices);
  menu.addEventListener("change", () => {
    if (menu.value) send({ type: "save", value: menu.value });
    menu.value = "";
  });
  return html("span", { class: "svmw-files svmw-control-files" }, button, input, menu);
}

/** @param {string} name @param {BufferSource} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

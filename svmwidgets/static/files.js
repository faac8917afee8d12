import { html } from "./dom.js";

/** @typedef {{takesData: boolean, formats: [string, string][], stem?: string}} FileOptions */

const MAX_FILE_BYTES = 100e6;

/**
 * The Open button and the Save menu.
 * @param {FileOptions} options
 * @param {{open: (file: File) => void, save: (format: string) => void,
 *   refuse: (reason: string) => void}} actions
 */
export function fileBar({ takesData, formats }, { open, save, refuse }) {
  const input = html("input", { type: "file", hidden: "", "aria-label": "File to open" });
  const title = takesData ? "Open a data file or a saved state" : "Open a saved state";
  const button = html("button", { type: "button", class: "svmw-control-upload", title });
  button.append(takesData ? "Upload…" : "Open…");
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file && file.size > MAX_FILE_BYTES) {
      refuse(`${file.name} is larger than the limit of 100 MB. Save a sample of its rows.`);
    } else if (file) {
      open(file);
    }
    input.value = "";
  });
  const choices = formats.map(([value, label]) => html("option", { value }, label));
  const menu = html("select", { class: "svmw-control-save", "aria-label": "Save" });
  menu.append(html("option", { value: "" }, "Save…"), ...choices);
  menu.addEventListener("change", () => {
    if (menu.value) save(menu.value);
    menu.value = "";
  });
  return html("span", { class: "svmw-files svmw-control-files" }, button, input, menu);
}

/** @param {string} name @param {ArrayBufferView} content */
export function download(name, content) {
  const bytes = new Uint8Array(content.buffer, content.byteOffset, content.byteLength).slice();
  const href = URL.createObjectURL(new Blob([bytes]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

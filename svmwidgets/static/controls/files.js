/** @import { Send } from "../events.js" */
import { html } from "../dom.js";

/**
 * @typedef {{takesData: boolean, takesTest: boolean, formats: [string, string][],
 *   stem?: string}} FileOptions
 */

const MAX_FILE_BYTES = 100e6;
const OPENERS = {
  data: { label: "Upload…", title: "Open a data file or a saved state", name: "upload" },
  state: { label: "Open…", title: "Open a saved state", name: "upload" },
  test: { label: "Test set…", title: "Open points to score and never train on", name: "test" },
};

/**
 * A button, and the file chooser that it stands for.
 * @param {keyof typeof OPENERS} kind @param {Send} send
 * @param {(reason: string) => void} refuse
 */
function opener(kind, send, refuse) {
  const [{ label, title, name }, is_test] = [OPENERS[kind], kind === "test"];
  const about = is_test ? "Test set to open" : "File to open";
  const input = html("input", { type: "file", hidden: "", "aria-label": about });
  const button = html("button", { type: "button", class: `svmw-control-${name}`, title }, label);
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    input.value = "";
    if (file && file.size > MAX_FILE_BYTES) {
      refuse(`${file.name} is larger than the limit of 100 MB. Save a sample of its rows.`);
    } else if (file) {
      const bytes = new Uint8Array(await file.arrayBuffer());
      send({ type: "upload", name: file.name, bytes, is_test });
    }
  });
  return [button, input];
}

/**
 * The Open buttons and the Save menu.
 * @param {FileOptions} options @param {Send} send
 * @param {(reason: string) => void} refuse
 */
export function fileBar({ takesData, takesTest, formats }, send, refuse) {
  const openers = opener(takesData ? "data" : "state", send, refuse);
  if (takesTest) openers.push(...opener("test", send, refuse));
  const choices = formats.map(([value, label]) => html("option", { value }, label));
  const menu = html("select", { class: "svmw-control-save", "aria-label": "Save" });
  menu.append(html("option", { value: "" }, "Save…"), ...choices);
  menu.addEventListener("change", () => {
    if (menu.value) send({ type: "save", value: menu.value });
    menu.value = "";
  });
  return html("span", { class: "svmw-files svmw-control-files" }, ...openers, menu);
}

/** @param {string} name @param {BufferSource} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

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
 * The Open buttons and the Save menu.
 * @param {FileOptions} options @param {Send} send
 * @param {(reason: string) => void} refuse
 */
export function fileBar({ takesData, takesTest, formats }, send, refuse) {
  const input = html("input", { type: "file", hidden: "", "aria-label": "File to open" });
  const kinds = [takesData ? OPENERS.data : OPENERS.state, ...(takesTest ? [OPENERS.test] : [])];
  let asker = kinds[0];
  const buttons = kinds.map((kind) => {
    const { label, title, name } = kind;
    const button = html("button", { type: "button", class: `svmw-control-${name}`, title }, label);
    button.addEventListener("click", () => {
      asker = kind;
      input.click();
    });
    return button;
  });
  input.addEventListener("change", async () => {
    const [file, is_test] = [input.files?.[0], asker === OPENERS.test];
    [input.value, asker] = ["", kinds[0]];
    if (file && file.size > MAX_FILE_BYTES) {
      refuse(`${file.name} is larger than the limit of 100 MB. Save a sample of its rows.`);
    } else if (file) {
      const bytes = new Uint8Array(await file.arrayBuffer());
      send({ type: "upload", name: file.name, bytes, is_test });
    }
  });
  const choices = formats.map(([value, label]) => html("option", { value }, label));
  const menu = html("select", { class: "svmw-control-save", "aria-label": "Save" });
  menu.append(html("option", { value: "" }, "Save…"), ...choices);
  menu.addEventListener("change", () => {
    if (menu.value) send({ type: "save", value: menu.value });
    menu.value = "";
  });
  return html("span", { class: "svmw-files svmw-control-files" }, ...buttons, input, menu);
}

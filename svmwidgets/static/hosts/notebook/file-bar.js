/** @import { AnyModel } from "@anywidget/types" */
import { kernelFileBar } from "./kernel-files.js";
import { hearAfterLateStart } from "./lifetime.js";

/** @param {{model: AnyModel, el: HTMLElement}} context */
function render({ model, el }) {
  const ended = new AbortController();
  el.append(kernelFileBar(model, ended.signal));
  return () => ended.abort();
}

/** @type {import("@anywidget/types").AnyWidget} */
export default { initialize: ({ model }) => void hearAfterLateStart(model), render };

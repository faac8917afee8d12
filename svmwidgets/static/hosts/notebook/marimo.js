/** @import { AnyModel } from "@anywidget/types" */
import { Controls } from "../../controls/controls.js";
import { html, innermostTarget, isPlainKey, lineage } from "../../dom.js";
import { connect } from "../host.js";
import { Surround } from "../surround.js";
import { kernelFileBar } from "./kernel-files.js";
import { MarimoHost } from "./marimo-host.js";

const FONT_ID = "svmw-maths-font";

/** A font that is declared in a shadow tree is ignored. @param {string} sheet */
function declareFont(sheet) {
  if (document.getElementById(FONT_ID)) return;
  document.head.append(html("style", { id: FONT_ID }, ...(sheet.match(/@font-face{.*?}/) ?? [])));
}

/**
 * The editor cuts a tall output short, which would hide the caption and the numbers.
 * @param {Element} panel @param {AbortSignal} signal
 */
function showWhole(panel, signal) {
  const output = lineage(panel).find((around) => around.matches(".output-area"));
  if (!(output instanceof HTMLElement)) return;
  output.style.maxHeight = "none";
  signal.addEventListener("abort", () => output.style.removeProperty("max-height"));
}

/** @param {MarimoHost} host @param {HTMLElement} el @param {AbortSignal} signal */
function showPanel(host, el, signal) {
  const { model } = host;
  const panel = el.appendChild(html("div", { class: "svmw-panel svmw-native" }));
  const applyLayout = () => panel.setAttribute("style", model.get("css_text"));
  applyLayout();
  model.on("change:css_text", applyLayout);
  showWhole(panel, signal);
  const surround = new Surround(panel, () => panel, signal);
  const zone = model.get("files_zone");
  const files = zone ? { zone, element: kernelFileBar(model, signal) } : null;
  connect(
    host,
    panel,
    signal,
    () => surround.arrange(),
    (send) => new Controls(send, true, files),
  );
  // marimo cannot see that a box or a plot has the focus, and would take keys for commands.
  panel.addEventListener("keydown", (event) => isPlainKey(event) && event.stopPropagation());
  // Whatever waits is sent as soon as the user turns to anything else, such as running a cell.
  /** @param {Event} event */
  const noteInput = (event) => {
    const isCommand = event instanceof KeyboardEvent && !isPlainKey(event);
    const target = innermostTarget(event);
    if (isCommand || !panel.contains(target) || target?.closest(".svmw-files")) host.flush();
  };
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, noteInput, { capture: true, signal });
  }
  signal.addEventListener("abort", () => {
    model.off("change:css_text", applyLayout);
    panel.remove();
  });
}

/** Called for each panel, whose views then share one host. */
export default () => {
  /** @type {MarimoHost} */
  let host;
  return {
    /** @param {{model: AnyModel}} context */
    initialize({ model }) {
      const ended = new AbortController();
      host = new MarimoHost(model, ended.signal);
      declareFont(model.get("_css"));
      return () => ended.abort();
    },
    /** @param {{el: HTMLElement}} context */
    render({ el }) {
      const ended = new AbortController();
      showPanel(host, el, ended.signal);
      return () => ended.abort();
    },
  };
};

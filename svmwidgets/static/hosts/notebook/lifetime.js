/** @import { AnyModel } from "@anywidget/types" */
import { html } from "../../dom.js";

const LOOK_MILLISECONDS = 400;
const DEAD =
  "This panel has lost its kernel, so it cannot change, save or upload. Run its cell again " +
  "to bring it to life.";

/** Hides the picture that `widgets/stills.py` adds for when there is no view. @param {AnyModel} model */
export function stillHider(model) {
  const still = `.svmw-still-${model.get("identity")}`;
  // Only its own output: the one around an `Output` widget also holds the live view.
  const rules = [still, `.jp-OutputArea-child:has(> * > ${still})`];
  return html("style", {}, rules.map((rule) => `${rule} { display: none !important; }`).join(""));
}

/**
 * anywidget gives a module two seconds to load, and after that drops every message to its model.
 * A busy computer can take longer, and the picture would then never change. So the messages are
 * passed straight to ipywidgets, and the state is asked for again.
 * @param {AnyModel} model
 */
export async function hearAfterLateStart(model) {
  /** @type {any} */
  let own;
  try {
    own = await model.widget_manager.get_model(model.get("identity"));
    await own._handle_comm_msg({ content: { data: {} } });
  } catch (error) {
    if (!own?.comm || !`${error}`.includes("Failed to initialize")) return;
    const stock = Object.getPrototypeOf(Object.getPrototypeOf(own));
    own.comm.on_msg(stock._handle_comm_msg.bind(own));
    own.comm.send({ method: "request_state" }, {});
  }
}

/**
 * Says so, and puts the controls out of use, while the panel has no kernel behind it.
 * @param {AnyModel} model
 * @param {HTMLElement} el
 * @param {AbortSignal} signal
 */
export function watchKernel(model, el, signal) {
  const notice = html("div", { class: "svmw-dead", role: "alert", hidden: "" }, DEAD);
  el.prepend(notice);
  let hadComm = false;
  const look = () => {
    // ipywidgets marks its views after a restart, but not after a shutdown or a crash.
    const { kernel } = /** @type {any} */ (model.widget_manager) ?? {};
    const hasComm = Boolean(kernel?.hasComm?.(model.get("identity"))) && kernel.status !== "dead";
    hadComm ||= hasComm;
    const isDead = hadComm ? !hasComm : el.matches(".jupyter-widgets-disconnected");
    notice.toggleAttribute("hidden", !isDead);
    el.toggleAttribute("data-dead", isDead);
    // Present, More and Summary need no kernel.
    const controls = ".svmw-row > :not(.svmw-panel-buttons), .svmw-task :is(input, [data-action])";
    for (const control of el.closest(".svmw-panel")?.querySelectorAll(controls) ?? []) {
      control.toggleAttribute("inert", isDead);
    }
  };
  const timer = setInterval(look, LOOK_MILLISECONDS);
  signal.addEventListener("abort", () => clearInterval(timer));
  look();
}

/** @import { PanelEvent, Send } from "../../events.js" */
/** @import { Host, Report } from "../host.js" */
import { Controls } from "../../controls/controls.js";
import { fileBar } from "../../controls/files.js";
import { debounced, download, html, keepPlainKeys, setText } from "../../dom.js";
import { connect } from "../host.js";
import { Surround } from "../surround.js";
import { Address } from "./address.js";
import { contentOf } from "./content.js";
import { LiveHost } from "./live.js";
import { KeptProgress } from "./progress.js";
import { RecordedHost } from "./recorded.js";

const DAMAGED_LINK = "This link is damaged, so the default view is shown.";
const STARTING = "Starting Python, to make every control work…";

/** Shows the recording, until Python is ready. @param {HTMLElement} root @param {number} index */
async function mount(root, index) {
  const content = await contentOf(root);
  const status = html("div", { class: "svmw-status", role: "status" });
  const say = (/** @type {string} */ text) => setText(status, text);
  const address = new Address(index);
  const kept = new KeptProgress(index);
  const recorded = new RecordedHost(content, kept);
  const live = content.live ? new LiveHost(content.live) : null;
  const seed = new URLSearchParams(location.search).get("task_seed");
  recorded.withholdsTasks = Boolean(live && seed);
  const isRecorded = () => !address.link || recorded.open(address.link);
  /** @returns {PanelEvent[]} */
  const linkedEvents = () =>
    isRecorded()
      ? [{ type: "open", value: "" }, ...recorded.events()]
      : [{ type: "open", value: address.link }];

  const surround = new Surround(root, () => root);
  let connection = new AbortController();
  /** @param {Host} host */
  const show = (host) => {
    connection.abort();
    connection = new AbortController();
    // Browsers ration changes of the address.
    const askForLink = debounced(() => host.send({ type: "link" }), 250, connection.signal);
    /** @type {Report} */
    const onUpdate = ({ frame, status, link, file, taskProgress }) => {
      if (taskProgress) kept.write(taskProgress);
      surround.arrange();
      if (frame) askForLink();
      if (status !== undefined) say(status);
      if (link !== undefined) address.write(link);
      if (file) download(`panel.${file[0]}`, file[1]);
    };
    const files = host.isLive && content.live.files;
    /** @param {Send} send */
    const controls = (send) => {
      const bar = files && { zone: content.live.filesZone, element: fileBar(files, send, say) };
      return new Controls(send, host.isLive, bar);
    };
    const answerBox = () => root.querySelector("input[name=svmw-answer]");
    const [typedIn, focused] = [answerBox(), document.activeElement];
    root.replaceChildren(status);
    connect(host, root, connection.signal, onUpdate, controls);
    const box = answerBox(); // Python may start in the middle of an answer
    if (box instanceof HTMLInputElement && typedIn instanceof HTMLInputElement) {
      box.value = typedIn.value;
      if (typedIn === focused) box.focus({ preventScroll: true });
    }
    root.dataset.mode = host.isLive ? "live" : "recorded";
  };

  const opened = isRecorded();
  show(recorded);
  keepPlainKeys(() => root);
  address.onChange(() => {
    if (root.dataset.mode === "live") {
      for (const event of linkedEvents()) live?.send(event);
    } else {
      const status = isRecorded() ? content.status : DAMAGED_LINK;
      recorded.report({ ...recorded.current(), status });
    }
  });
  if (!live) return say(opened ? content.status : DAMAGED_LINK);

  recorded.report({ status: opened ? STARTING : "Opening the linked setting…", isStale: !opened });
  await content.loaded;
  try {
    await live.start(() => [
      { type: "tasks", value: { seed, progress: kept.read() } },
      ...linkedEvents(),
    ]);
    show(live);
  } catch (error) {
    const lost = isRecorded() ? "" : " The linked setting cannot be shown.";
    const status = `Python could not load (${error}), so this page replays recorded frames.${lost}`;
    recorded.withholdsTasks = false;
    recorded.report({ ...recorded.current(), status, isStale: false });
  }
}

for (const [index, root] of document.querySelectorAll(".svmw-page").entries()) {
  if (root instanceof HTMLElement && !root.dataset.mode) {
    root.dataset.mode = "loading";
    mount(root, index).catch((error) => setText(root, `This figure could not be shown: ${error}`));
  }
}

import { Address } from "./address.js";
import { html, keepPlainKeys, setText } from "./dom.js";
import { Live } from "./live.js";
import { Replay } from "./replay.js";
import { inflate, unpack } from "./wire.js";

const DAMAGED_LINK = "This link is damaged, so the default view is shown.";

/** @param {HTMLElement} root @param {number} index */
async function mount(root, index) {
  const encoded = atob(root.querySelector("script")?.textContent ?? "");
  const bytes = new Uint8Array(encoded.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = encoded.charCodeAt(at);
  const content = unpack(await inflate(bytes));
  const sheets = [...document.querySelectorAll("style[data-svmw]")];
  if (!sheets.some((sheet) => sheet.textContent === content.styles)) {
    document.head.prepend(html("style", { "data-svmw": "" }, content.styles));
  }

  const status = html("div", { class: "svmw-status", role: "status" });
  const say = (/** @type {string} */ text) => setText(status, text);
  const address = new Address(index);
  let isLive = false;
  let link = address.read();
  const replay = new Replay(content, (state) => {
    if (isLive) return;
    link = state;
    address.write(state);
    delete replay.view.element.dataset.stale;
  });
  const isRecorded = () => !link || replay.open(link);
  const opened = isRecorded();
  root.replaceChildren(replay.controls.element, replay.view.element, status);
  root.dataset.mode = "recorded";
  keepPlainKeys(() => root);
  replay.show();
  const live = content.live && new Live(content.live, address, say);
  address.onChange((state) => {
    link = state;
    if (isLive) {
      for (const event of firstEvents()) live.send(event);
    } else {
      say(isRecorded() ? content.status : DAMAGED_LINK);
      replay.show();
    }
  });
  if (!live) return say(opened ? content.status : DAMAGED_LINK);

  function firstEvents() {
    if (!isRecorded()) return [{ type: "open", value: link }];
    return [{ type: "open", value: "" }, ...replay.events()];
  }
  if (!opened) replay.view.element.dataset.stale = "true";
  say(opened ? "Starting Python, to make every control work…" : "Opening the linked setting…");
  try {
    await live.start(firstEvents, () => {
      isLive = true;
      replay.controls.stopPlaying();
      replay.view.dispose();
      root.replaceChildren(live.controls.element, live.view.element, status);
    });
    root.dataset.mode = "live";
  } catch (error) {
    delete replay.view.element.dataset.stale;
    const lost = isRecorded() ? "" : " The linked setting cannot be shown.";
    say(`Python could not load (${error}), so this page replays recorded frames.${lost}`);
  }
}

for (const [index, root] of document.querySelectorAll(".svmw-page").entries()) {
  if (root instanceof HTMLElement && !root.dataset.mode) {
    root.dataset.mode = "loading";
    mount(root, index).catch((error) => setText(root, `This figure could not be shown: ${error}`));
  }
}

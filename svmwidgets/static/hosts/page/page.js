/** @import { Send } from "../../events.js" */
/** @import { Host, Report } from "../host.js" */
/** @import { Trouble } from "./effort.js" */
import { Controls } from "../../controls/controls.js";
import { fileBar } from "../../controls/files.js";
import { debounced, download, keepPlainKeys, setText } from "../../dom.js";
import { connect } from "../host.js";
import { Surround } from "../surround.js";
import { Address } from "./address.js";
import { contentOf } from "./content.js";
import { nextRetry } from "./effort.js";
import { Hand } from "./hand.js";
import { LiveHost } from "./live.js";
import { Prelude } from "./prelude.js";
import { KeptProgress } from "./progress.js";
import { RecordedHost } from "./recorded.js";
import { StatusLine } from "./status.js";

const DAMAGED_LINK = "This link is damaged, so the default view is shown.";
const STARTING = "Starting Python, to make every control work…";

/** @param {Trouble | null} trouble @param {boolean} hasLink that only Python can open */
function wordsOnStarting(trouble, hasLink) {
  if (!trouble) return hasLink ? "Opening the linked setting…" : STARTING;
  if (!trouble.hasFailed) return `Python is still loading. ${trouble.cause}`;
  const lost = hasLink ? " The linked setting cannot be shown without it." : "";
  return `Python could not load, so this page replays recorded frames. ${trouble.cause}${lost}`;
}

/** Shows the recording, until Python is ready. */
class PagePanel {
  status = new StatusLine();
  connection = new AbortController();
  /** @type {Trouble | null} */
  trouble = null;
  seed = new URLSearchParams(location.search).get("task_seed");

  /** @param {HTMLElement} root @param {any} content @param {Address} address @param {KeptProgress} kept */
  constructor(root, content, address, kept) {
    this.root = root;
    this.content = content;
    this.address = address;
    this.kept = kept;
    this.recorded = new RecordedHost(content, kept);
    this.prelude = new Prelude(this.recorded);
    this.live = content.live ? new LiveHost(content.live, this.status) : null;
    this.surround = new Surround(root, () => root);
    this.hand = new Hand(root);
    this.recorded.withholdsTasks = Boolean(this.live && this.seed);
    if (address.link) this.prelude.open(address.link);
    this.show(this.prelude);
    this.tellOfRecording();
    keepPlainKeys(() => root);
    address.onChange(() => this.openLink());
    address.keepHeadingInView(root);
  }

  openLink() {
    this.prelude.open(this.address.link);
    if (this.root.dataset.mode === "live") {
      for (const event of this.prelude.events()) this.live?.send(event);
    } else {
      this.recorded.report(this.recorded.current());
      this.tellOfRecording();
    }
  }

  tellOfRecording() {
    const { trouble, status } = this;
    const hasLink = Boolean(this.prelude.awaitedLink);
    if (!this.live) return status.say(hasLink ? DAMAGED_LINK : this.content.status);
    status.post(wordsOnStarting(trouble, hasLink), Boolean(trouble));
    const isStale = this.recorded.isBehind || (hasLink && !trouble?.hasFailed);
    this.root.querySelector(".svmw-view")?.toggleAttribute("data-stale", isStale);
  }

  /** @param {Trouble | null} trouble */
  noteTrouble(trouble) {
    const withholds = Boolean(this.seed) && !trouble?.hasFailed;
    this.trouble = trouble;
    if (withholds !== this.recorded.withholdsTasks) {
      this.recorded.withholdsTasks = withholds;
      this.recorded.report(this.recorded.current());
    }
    this.tellOfRecording();
  }

  async goLive() {
    const { live, prelude, hand, seed } = this;
    if (!live) return;
    await this.content.loaded;
    try {
      await live.start((trouble) => this.noteTrouble(trouble));
      // The reader may act while Python draws its first picture.
      for (let told = -1; told !== prelude.changes || hand.isDown; await hand.lifted) {
        if (told === prelude.changes) continue;
        told = prelude.changes;
        const tasks = { seed, progress: this.kept.read() };
        await live.open([{ type: "tasks", value: tasks }, ...prelude.events()]);
      }
      this.status.post("");
      this.show(live);
    } catch (error) {
      this.noteTrouble({ cause: `This panel failed to open (${error}).`, hasFailed: true });
      nextRetry().then(() => this.goLive());
    }
  }

  /** @param {Host} host */
  show(host) {
    const { root, status } = this;
    this.connection.abort();
    this.connection = new AbortController();
    const { signal } = this.connection;
    // Browsers ration changes of the address.
    const askForLink = debounced(() => host.send({ type: "link" }), 250, signal);
    /** @type {Report} */
    const onUpdate = ({ frame, status: remark, link, file, taskProgress, isStale }) => {
      if (taskProgress) this.kept.write(taskProgress);
      this.surround.arrange();
      if (frame) askForLink();
      if (remark !== undefined) status.say(remark);
      const awaitsPython = this.live && !host.isLive;
      if (link !== undefined && !(awaitsPython && this.prelude.awaitedLink))
        this.address.write(link);
      if (isStale !== undefined && awaitsPython) this.tellOfRecording();
      if (file) download(`panel.${file[0]}`, file[1]);
    };
    /** @param {Send} send */
    const controls = (send) => {
      const { files, filesZone: zone } = host.isLive ? this.content.live : {};
      const bar = files && { zone, element: fileBar(files, send, (text) => status.say(text)) };
      return new Controls(send, host.isLive, bar);
    };
    this.hand.carryOver(() => {
      root.replaceChildren(status.element);
      connect(host, root, signal, onUpdate, controls);
    });
    root.dataset.mode = host.isLive ? "live" : "recorded";
  }
}

/** @param {HTMLElement} root @param {number} index */
async function mount(root, index) {
  const address = new Address(index); // before the reader can follow an anchor
  await new PagePanel(root, await contentOf(root), address, new KeptProgress(index)).goLive();
}

const MYST_OUTPUT = "[data-name=outputs-container] > *";

/**
 * What links and progress know a panel by. Jupyter Book 2 fills its outputs in any order, so there
 * the outputs are counted, which are all present from the start.
 * @param {HTMLElement} root
 */
function placeOf(root) {
  const output = root.closest(MYST_OUTPUT);
  const within = [...(output ?? document).querySelectorAll(".svmw-page")].indexOf(root);
  if (!output) return within;
  return 1000 * within + [...document.querySelectorAll(MYST_OUTPUT)].indexOf(output);
}

for (const root of document.querySelectorAll(".svmw-page")) {
  if (root instanceof HTMLElement && !root.dataset.mode) {
    root.dataset.mode = "loading";
    mount(root, placeOf(root)).catch((error) =>
      setText(root, `This figure could not be shown: ${error}`),
    );
  }
}

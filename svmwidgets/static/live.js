/** @import { Address } from "./address.js" */
/** @import { LiveOptions } from "./runtime.js" */
/** @import { PanelEvent } from "./types.js" */
import { Controls } from "./controls.js";
import { download, fileBar } from "./files.js";
import { withEvent } from "./queue.js";
import { sharedRuntime } from "./runtime.js";
import { View } from "./view.js";
import { unpack } from "./wire.js";

/** A panel that Python drives. One request is in flight; what happens meanwhile is merged. */
export class Live {
  /** @param {LiveOptions} options @param {Address} address @param {(text: string) => void} say */
  constructor(options, address, say) {
    this.options = options;
    this.address = address;
    this.say = say;
    this.id = Math.random().toString(36);
    /** @type {PanelEvent[]} */
    this.waiting = [];
    this.isBusy = false;
    this.linkTimer = 0;
    const send = this.send.bind(this);
    this.view = new View(send);
    this.controls = new Controls(send, true);
    this.files =
      options.files &&
      fileBar(options.files, {
        open: async (file) => {
          send({
            type: "upload",
            name: file.name,
            bytes: new Uint8Array(await file.arrayBuffer()),
          });
        },
        save: (value) => send({ type: "save", value }),
        refuse: say,
      });
  }

  /**
   * @param {() => PanelEvent[]} firstEvents asked for once Python is ready
   * @param {() => void} takeOver called just before the first live frame is drawn
   */
  async start(firstEvents, takeOver) {
    const runtime = await sharedRuntime(this.options);
    await runtime.ask({ panel: this.id, state: this.options.state, events: "[]" });
    const reply = await this.ask(firstEvents());
    takeOver();
    await this.show(reply);
  }

  /** @param {PanelEvent[]} events */
  async ask(events) {
    const runtime = await sharedRuntime(this.options);
    const upload = events.find((event) => event.bytes)?.bytes;
    const text = JSON.stringify(events.map((event) => ({ ...event, bytes: undefined })));
    const progress = this.view.showProgress.bind(this.view);
    return unpack(await runtime.ask({ panel: this.id, events: text, upload }, progress));
  }

  /** @param {PanelEvent} event */
  async send(event) {
    if (["reset", "undo", "upload"].includes(event.type)) this.controls.stopPlaying();
    this.waiting = withEvent(this.waiting, event);
    if (this.isBusy) return;
    this.isBusy = true;
    while (this.waiting.length) {
      // A request carries at most one file.
      const through = this.waiting.findIndex(({ bytes }) => bytes) + 1 || this.waiting.length;
      try {
        const reply = this.ask(this.waiting.splice(0, through));
        await this.show(await reply);
      } catch (error) {
        this.say(`The picture could not be updated (${error}). Try another setting, or reload.`);
        this.view.element.dataset.stale = "true";
      }
    }
    this.isBusy = false;
  }

  /** @param {any} reply */
  async show({ frame, controls, status, link, file }) {
    if (file) download(`panel.${file[0]}`, file[1]);
    if (link !== undefined) this.address.write(link ?? "");
    if (link === null) this.say("This data is too large for a link. Save the state to keep it.");
    if (!frame) return;
    this.say(status ?? "");
    const busy = this.waiting.map(({ name }) => name);
    this.controls.show(controls, busy, this.files);
    delete this.view.element.dataset.stale;
    await this.view.receive(frame);
    clearTimeout(this.linkTimer);
    this.linkTimer = setTimeout(() => this.send({ type: "link" }), 250);
  }
}

import { html, setChildren, setText } from "../../dom.js";
import { retryAll } from "./effort.js";

/** The line under a panel. */
export class StatusLine {
  remark = html("span");
  notice = html("span", { class: "svmw-notice" });
  retry = html("button", { type: "button", class: "svmw-retry" }, "Retry");
  element = html("div", { class: "svmw-status", role: "status" });
  canRetry = false;

  constructor() {
    this.retry.addEventListener("click", retryAll);
  }

  /** About the last thing that the reader did. @param {string} text */
  say(text) {
    setText(this.remark, text);
    this.arrange();
  }

  /** About a download. It stays, whatever the reader does. @param {string} text */
  post(text, canRetry = false) {
    setText(this.notice, text);
    this.canRetry = canRetry;
    this.arrange();
  }

  arrange() {
    const texts = [this.remark, this.notice].filter((part) => part.textContent);
    setChildren(this.element, this.canRetry ? [...texts, this.retry] : texts);
  }
}

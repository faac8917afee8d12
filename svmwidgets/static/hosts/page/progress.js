/**
 * As `session/stored_tasks.py` has it, by each task's key. `drawn` is the page's own: the records'
 * texts as they are shown, since a recorded page cannot typeset.
 * @typedef {{done: boolean, correct: boolean, revealed: boolean, answers: string[],
 *   feedback: string, question: string, explanation: string}} TaskRecord
 * @typedef {{current: string, records: Record<string, TaskRecord>,
 *   drawn?: Record<string, import("../../view/types.js").Prose>}} StoredProgress
 */

/** Sent to the window whenever a panel of this page keeps something new. */
export const PROGRESS_EVENT = "svmw-progress";

/** A reader's progress through one panel's tasks, kept in their browser. */
export class KeptProgress {
  /** For when the browser keeps nothing, as in a sandboxed frame. */
  text = "null";

  /** @param {number} index of the panel in its page @param {string} path of that page */
  constructor(index, path = location.pathname) {
    this.key = `svmw-tasks ${path} ${index}`;
  }

  /** @returns {StoredProgress | null} */
  read() {
    try {
      return JSON.parse(localStorage.getItem(this.key) ?? this.text);
    } catch {
      return JSON.parse(this.text);
    }
  }

  /** The records of other seeds, and of tasks that the page once had, stay. @param {StoredProgress} progress */
  write(progress) {
    const earlier = this.read();
    const records = { ...earlier?.records, ...progress.records };
    const text = JSON.stringify({ ...earlier, ...progress, records });
    if (text === this.text) return;
    this.text = text;
    try {
      localStorage.setItem(this.key, text);
    } catch {
      // It lasts until the page is closed.
    }
    dispatchEvent(new Event(PROGRESS_EVENT));
  }
}

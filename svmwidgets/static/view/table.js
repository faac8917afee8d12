/** @import { Shared, Marks, TableEntry, TablePart } from "./types.js" */
import { html, setText } from "../dom.js";
import { showWords } from "./math.js";
import { answerBy, namingOf } from "./pointing.js";

/** A table whose rows can stand for the points of the plots beside it. */
export class TableView {
  /** @param {Shared} shared @param {TableEntry} entry */
  constructor(shared, entry) {
    this.shared = shared;
    /** @type {TablePart | null} */
    this.table = null;
    /** @type {HTMLTableRowElement[]} */
    this.rows = [];
    this.title = html("figcaption");
    this.scroller = html("div", { class: "svmw-table", tabindex: 0, role: "group" });
    this.element = html("figure", {}, this.title, this.scroller);
    this.scroller.addEventListener("pointermove", (event) => shared.mark(this.marksAt(event)));
    this.scroller.addEventListener("pointerleave", () => shared.mark(null));
    this.scroller.addEventListener("click", (event) => {
      const marks = this.marksAt(event);
      const naming = marks && namingOf(shared, marks.group, marks.ids[0]);
      const answer = answerBy(shared, marks);
      if (answer) shared.send(answer);
      else if (naming && shared.isLive) shared.send({ type: "press", plot: entry.name, ...naming });
    });
  }

  /** @param {Event} event @returns {Marks | null} */
  marksAt({ target }) {
    const index = this.rows.findIndex((row) => row.contains(/** @type {Node} */ (target)));
    const link = this.table?.link;
    return link && link.ids[index] >= 0 ? { group: link.group, ids: [link.ids[index]] } : null;
  }

  /** @param {TableEntry} entry */
  show(entry) {
    setText(this.title, entry.title);
    this.scroller.setAttribute("aria-label", entry.title);
    /** @type {TablePart} */
    const table = this.shared.part(entry.table);
    if (table === this.table) return;
    this.table = table;
    this.rows = table.rows.map((row) =>
      html("tr", {}, ...row.map((cell) => showWords(html("td"), cell, this.shared.part))),
    );
    const names = table.columns.map((name) => html(name ? "th" : "td", {}, name));
    const head = names.length ? [html("thead", {}, html("tr", {}, ...names))] : [];
    const kind = { class: names.length ? "svmw-columns" : "svmw-prose" };
    const { scroller } = this;
    const { scrollTop } = scroller;
    scroller.style.setProperty("--svmw-rows", `${table.rows.length}`);
    scroller.replaceChildren(html("table", kind, ...head, html("tbody", {}, ...this.rows)));
    for (const index of table.marked) this.rows[index]?.classList.add("svmw-marked");
    const marked = this.rows[table.marked[0]];
    if (scrollTop || marked) {
      const top = marked?.offsetTop ?? scrollTop + 30;
      const inView = top >= scrollTop + 20 && top < scrollTop + scroller.clientHeight - 20;
      scroller.scrollTop = inView ? scrollTop : top - scroller.clientHeight / 2;
    }
  }

  /** @param {Marks | null} marks */
  mark(marks) {
    const link = this.table?.link;
    for (const [index, row] of this.rows.entries()) {
      const pointed = link && link.group === marks?.group && marks.ids.includes(link.ids[index]);
      row.classList.toggle("svmw-pointed", Boolean(pointed));
    }
  }

  dispose() {}
}

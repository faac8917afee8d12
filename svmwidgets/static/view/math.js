/** @import { Prose, Words } from "./types.js" */
import { html, setText } from "../dom.js";

/** @typedef {[tag: string, attributes: Record<string, string>, ...children: any[]]} MathNode */

const MATHML = "http://www.w3.org/1998/Math/MathML";

/** What each element shows, and its slots. @type {WeakMap<Element, [string, HTMLElement[]]>} */
const typesetIn = new WeakMap();

/** @param {MathNode} node @param {HTMLElement[]} slots gains those found @returns {Element} */
function mathElement([tag, attributes, ...children], slots) {
  const isSlot = attributes.class === "svmw-slot";
  const element = document.createElementNS(MATHML, isSlot ? "mn" : tag);
  if (isSlot) {
    // Only an HTML box can be given a width in all three engines.
    slots.push(element.appendChild(html("span")));
    return element;
  }
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const one of children)
    element.append(typeof one === "string" ? one : mathElement(one, slots));
  return element;
}

/** An author's text, in which a formula may break between its pieces. @param {Prose} prose */
export function proseNodes({ runs }) {
  /** A browser would let it start a line, after a formula. @param {number} at */
  const punctuationAt = (at) => {
    const isAfterFormula = runs[at - 1]?.[0] === "tex" && runs[at]?.[0] === "text";
    return isAfterFormula ? runs[at][1].match(/^[.,;:?!)”’%]*/)[0] : "";
  };
  return runs.map(([style, content], at) => {
    if (style === "bold") return html("b", {}, content);
    if (style === "text") return content.slice(punctuationAt(at).length);
    const pieces = content.map((/** @type {MathNode} */ one) => mathElement(one, []));
    const last = html("span", { class: "svmw-unbroken" }, ...pieces.splice(-1));
    last.append(punctuationAt(at + 1));
    const earlier = pieces.flatMap((/** @type {Element} */ one) => [one, html("wbr")]);
    return html("span", { class: "svmw-tex" }, ...earlier, last);
  });
}

/** A number's box never shrinks, so nothing after it jitters. @param {HTMLElement} slot @param {[string, number]} value */
function fillSlot(slot, [text, room]) {
  setText(slot, text);
  slot.className = room ? "svmw-live" : "svmw-verbatim";
  const digits = text.replace(/[.,]/g, "").length;
  const needed = (text.length + digits) / 2 + (text.includes("−") ? 0.5 : 0);
  const width = Math.max(room, needed, Number.parseFloat(slot.style.minWidth) || 0);
  if (room) slot.style.minWidth = `${width}ch`;
}

/**
 * Shows plain text, or a typeset formula. While only its numbers change, only they are touched.
 * @param {HTMLElement} element @param {Words} words @param {(key: string) => any} part
 * @param {boolean} isDisplay with fractions and sums at full size
 */
export function showWords(element, words, part, isDisplay = false) {
  if (typeof words === "string") {
    if (typesetIn.delete(element)) element.replaceChildren();
    setText(element, words);
    return element;
  }
  let [shown, slots] = typesetIn.get(element) ?? ["", []];
  if (shown !== words.math) {
    slots = [];
    const pieces = part(words.math).map((/** @type {MathNode} */ one) => mathElement(one, slots));
    for (const piece of pieces) piece.setAttribute("displaystyle", `${isDisplay}`);
    // A screen reader gets the plain text, which is in one piece.
    const seen = html("span", { class: "svmw-math", "aria-hidden": "true" }, ...pieces);
    element.replaceChildren(html("span", { class: "svmw-plain svmw-spoken" }), seen);
    typesetIn.set(element, [words.math, slots]);
  }
  setText(element.children[0], words.text);
  for (const [index, slot] of slots.entries()) fillSlot(slot, words.slots[index]);
  return element;
}

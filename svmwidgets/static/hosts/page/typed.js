/** Numbers as a student types them, in the forms that `tasks/typed.py` reads. */

const MOST_CHARACTERS = 200;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const NUMERAL = /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;
/** @type {Record<string, number>} */
const CONSTANTS = { pi: Math.PI, e: Math.E, inf: Infinity };
/** @type {Record<string, (value: number) => number>} */
const FUNCTIONS = { ln: Math.log };
for (const name of "sqrt exp log log2 log10 abs sin cos tan sinh cosh tanh".split(" ")) {
  FUNCTIONS[name] = Reflect.get(Math, name);
}

/** In the plain signs of a formula. @param {string} text */
function speltOut(text) {
  const lowered = (/** @type {string} */ sign) => (sign === "⁻" ? "-" : SUPERSCRIPTS.indexOf(sign));
  const hasThousands = /^[+−–-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text);
  return (hasThousands ? text.replaceAll(",", "") : text)
    .replace(/[−–]/g, "-")
    .replace(/(\d)\s(?=\d{3}(?![\d/]))/g, "$1")
    .replace(/(\d*) ?([¼-¾⅐-⅞])/g, (_, whole, part) => `(${whole || 0}+${part.normalize("NFKD")})`)
    .replace(/[⁰¹²³⁴-⁹⁻]+/g, (power) => `^(${[...power].map(lowered).join("")})`)
    .replace(/(\d),(?=\d)/g, "$1.")
    .replace(/[⁄π∞]|\*\*/g, (sign) => ({ "⁄": "/", π: "pi", "∞": "inf" })[sign] ?? "^")
    .replace(/[×·]|x(?=\s*10)/g, "*")
    .replace(/(?:√|sqrt)\s*([\d.]+(?:e[+-]?\d+)?|pi|e\b)/g, "sqrt($1)")
    .replaceAll("√", "sqrt")
    .replace(/(?<!log\d?)([\d.)])\s*(?=\(|(?!e[+-]?\d)[a-z])/g, "$1*")
    .replaceAll("%", "/100");
}

/** NaN if it cannot be read. @param {string} text */
function typedNumber(text) {
  const tokens = speltOut(text.trim().toLowerCase()).match(/[\d.]+(e[+-]?\d+)?|\w+|\S/g) ?? [];
  const takes = (/** @type {string} */ sign) => tokens[0] === sign && Boolean(tokens.shift());
  /** @returns {number} */
  const atom = () => {
    if (takes("(")) return sum() + (takes(")") ? 0 : NaN);
    const word = tokens.shift() ?? "";
    if (Object.hasOwn(FUNCTIONS, word) && tokens[0] === "(") return FUNCTIONS[word](atom());
    return NUMERAL.test(word) ? Number(word) : Number(CONSTANTS[word]);
  };
  /** @returns {number} */
  const signed = () => {
    if (takes("-")) return -signed();
    if (takes("+")) return signed();
    const base = atom();
    return takes("^") ? base ** signed() : base;
  };
  const product = () => {
    for (let value = signed(); ; ) {
      if (takes("*")) value *= signed();
      else if (takes("/")) value /= signed();
      else return value;
    }
  };
  const sum = () => {
    for (let value = product(); ; ) {
      if (takes("+")) value += product();
      else if (takes("-")) value -= product();
      else return value;
    }
  };
  const value = sum();
  return tokens.length ? NaN : value;
}

/**
 * The numbers, or else why they cannot be read.
 * @param {string} text @param {number} count @param {number} near decides what 1,875 means
 */
export function typedNumbers(text, count, near = Infinity) {
  let inner = (text.split(/[=≈~]/).at(-1) ?? "").trim().replace(/\.$/, "");
  inner = inner.replace(/[[⟨]/g, "(").replace(/[\]⟩]/g, ")");
  let parts = [inner];
  if (count > 1 || /;|,\s/.test(inner)) {
    if (/^\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)$/.test(inner)) inner = inner.slice(1, -1).trim();
    parts = inner.split([";", ","].find((sign) => inner.includes(sign)) ?? /\s+/);
  }
  const values = text.length > MOST_CHARACTERS ? [NaN] : parts.map(typedNumber);
  const example = ["1/2", "−1", ...Array(count).fill("0")].slice(0, count).join(", ");
  const advice =
    count > 1 ? `Type them as ${example}.` : "Type a number with no unit, such as 0.5, 1/3 or 2√2.";
  if (values.some(Number.isNaN)) return `That cannot be read. ${advice}`;
  const isAmbiguous = count === 1 && /^\s*[−–-]?[1-9]\d{0,2},\d{3}\s*$/.test(text);
  if (isAmbiguous && Math.abs(values[0]) > 30 * Math.abs(near)) return [values[0] / 1000];
  const wanted = `${count} number${count > 1 ? "s" : ""}`;
  return values.length === count ? values : `It takes ${wanted}, not ${values.length}. ${advice}`;
}

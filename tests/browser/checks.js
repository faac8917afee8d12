/**
 * What must hold of a panel on a rendered page, in any host and browser.
 *
 * `tests/specimens.py` says what should be there, with places as shares of a plot's sides.
 * `tests/inspecting.py` runs the table, and lends it `everywhere`.
 *
 * @typedef {[number, number]} Spot
 * @typedef {{kind: string, spots: Spot[]}} LayerFacts
 * @typedef {{label: string, ticks: [number, string][]}} AxisFacts
 * @typedef {{name: string, title: string, aspect: number, x: AxisFacts, y: AxisFacts,
 *   layers: LayerFacts[], images: [Spot, Spot][], keys: string[], labels: string[]}} PlotFacts
 * @typedef {{name: string, kind: string, value: any, share: number, zone: string}} ControlFacts
 * @typedef {{figures: string[], plots: PlotFacts[], formula: string, readouts: string[][],
 *   controls: ControlFacts[], recorded: boolean}} Facts
 * @typedef {{left: number, right: number, top: number, bottom: number}} Box
 * @typedef {{element: Element, box: Box, name: string}} Thing
 * @typedef {(panel: HTMLElement, facts: Facts) => Iterable<string>} Check
 */

const SLACK = 1; // pixels
const SIDES = /** @type {const} */ (["left", "right", "top", "bottom"]);

/** @param {Element} within @param {string} selector */
const all = (within, selector) => [...within.querySelectorAll(selector)];
/** @param {Element} element */
const boxOf = (element) => element.getBoundingClientRect();
/** @param {Element} element */
const isShown = (element) => boxOf(element).width > 1 && !element.closest(".svmw-spoken");
/** @param {Element} panel */
const isUnfolded = (panel) =>
  panel.querySelector(".svmw-more")?.getAttribute("aria-expanded") === "true";
/** @param {Box} a @param {Box} b */
const coincide = (a, b) => SIDES.every((side) => Math.abs(a[side] - b[side]) <= SLACK);
/** @param {Box} box */
const written = (box) => SIDES.map((side) => Math.round(box[side])).join(" ");
/** @param {DOMRect} box @param {Spot} spot @returns {Spot} */
const onPage = (box, [across, up]) => [box.left + across * box.width, box.bottom - up * box.height];

/** @param {Box} a @param {Box} b */
function overlap(a, b) {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return across > SLACK && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
}

/** @param {HTMLElement} panel @param {Facts} facts */
function* plotsOf(panel, facts) {
  for (const plot of facts.plots) {
    const figure = panel.querySelector(`[data-plot="${plot.name}"]`);
    const area = figure?.querySelector(".svmw-area");
    if (figure && area) yield { plot, figure, area };
  }
}

/** A line's box less the blank above and below its letters. @param {DOMRect} box @param {boolean} upright */
function inked({ left, right, top, bottom, width, height }, upright) {
  const [across, down] = upright ? [0.15 * width, 0] : [0, 0.15 * height];
  return { left: left + across, right: right - across, top: top + down, bottom: bottom - down };
}

/** Word by word, since spaces may hang past a line's end. @param {Node} node */
function wordBoxes(node) {
  return [...(node.textContent ?? "").matchAll(/\S+/g)].flatMap(({ 0: word, index }) => {
    const range = document.createRange();
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    return [...range.getClientRects()];
  });
}

/** @param {Element} within @returns {Thing[]} */
function wordsIn(within) {
  const words = [];
  const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const [element, text] = [node.parentElement, node.textContent?.trim()];
    if (!text || !element || element.closest("select, title, .svmw-spoken")) continue;
    const boxes = element instanceof SVGElement ? [boxOf(element)] : wordBoxes(node);
    for (const box of boxes.filter(({ width }) => width > 0)) {
      const upright = element.hasAttribute("transform");
      words.push({ element, box: inked(box, upright), name: `“${text.slice(0, 40)}”` });
    }
  }
  return words;
}

/** @param {Element} within @param {string} selector @returns {Thing[]} */
function things(within, selector) {
  return all(within, selector)
    .filter(isShown)
    .map((element) => {
      const owner = element.closest("[data-plot], [class*=svmw-control-]");
      const whose = owner?.getAttribute("data-plot") ?? owner?.className.match(/svmw-control-\w+/);
      return { element, box: boxOf(element), name: `${element.localName} of ${whose}` };
    });
}

/**
 * The boxes of a formula's neighbouring letters overlap in WebKit, by the slant of an italic.
 * @param {Element} a @param {Element} b
 */
function areKerned(a, b) {
  const areLetters = a instanceof MathMLElement && b instanceof MathMLElement;
  return areLetters && a.closest("math") === b.closest("math");
}

/** @param {Thing[]} some */
function* collisions(some) {
  for (const [index, a] of some.entries()) {
    for (const b of some.slice(index + 1)) {
      if (!overlap(a.box, b.box)) continue;
      const nested = a.element.contains(b.element) || b.element.contains(a.element);
      if (!nested && !areKerned(a.element, b.element)) yield `${a.name} and ${b.name}`;
    }
  }
}

/** A path's corners, and its markers' centres, on the page. @param {Element} path @returns {Spot[]} */
function cornersOf(path) {
  const sheet = /** @type {SVGSVGElement} */ (path.closest("svg"));
  const area = /** @type {HTMLElement} */ (sheet.parentElement);
  const { left, top } = boxOf(sheet);
  const zoom = boxOf(area).width / Number.parseFloat(getComputedStyle(area).width);
  const moves = (path.getAttribute("d") ?? "").matchAll(/[ML]([-\d.e]+),([-\d.e]+)/g);
  return [...moves].map(([, x, y]) => [left + zoom * Number(x), top + zoom * Number(y)]);
}

/** By the browser's own hit test, which knows of clipping. @param {SVGElement} path @param {Spot[]} places */
function isPaintedAt(path, places) {
  path.style.pointerEvents = "all";
  const root = path.getRootNode();
  const isUppermost = places.every((place) => root.elementFromPoint(...place) === path);
  path.style.pointerEvents = "";
  return isUppermost;
}

/** The boxes that an element must stay in, and on which sides. @param {Element} element @param {Element} panel */
function* boundsOn(element, panel) {
  let sides = SIDES;
  for (let around = element; around; around = around.parentElement ?? around.parentNode.host) {
    if (around.matches(".svmw-table") && around !== element) return; // it scrolls
    const { overflowX, overflowY, display } = getComputedStyle(around);
    const scrolls = /auto|scroll/.test(overflowY) && !panel.contains(around);
    if (scrolls || around === document.body) sides = ["left", "right"];
    const clips = overflowX !== "visible" && !/inline$|contents/.test(display);
    if (clips || around === panel || around.matches("figure, html")) {
      yield { around, sides, limit: boxOf(around) };
    }
    // A presented panel is drawn above the page, where only the window clips it.
    if (around.matches(":popover-open")) {
      const limit = new DOMRect(0, 0, innerWidth, innerHeight);
      return yield { around, sides: ["left", "right"], limit };
    }
  }
}

/** A label may be shortened, if it shows that and gives the whole on hover. @param {Element} label @param {string} text */
function reads(label, text) {
  const shown = label.firstChild?.textContent ?? "";
  const whole = label.querySelector("title")?.textContent;
  return shown === text || (shown.includes("…") && whole === text);
}

/** @param {HTMLInputElement} box */
function isTooFull(box) {
  const style = getComputedStyle(box);
  const pen = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  pen.font = `${style.fontSize} ${style.fontFamily}`;
  // Browsers differ on whether a box's clientWidth counts its padding.
  const rims = ["paddingLeft", "paddingRight", "borderLeftWidth", "borderRightWidth"];
  const room = rims.reduce((width, rim) => width - Number.parseFloat(style[rim]), box.offsetWidth);
  return pen.measureText(box.value).width > room + SLACK;
}

/** What is wrong with how a control shows its setting, by kind. */
const MISREADINGS = {
  /** @param {Element} control @param {ControlFacts} facts @param {boolean} recorded */
  *slider(control, { value, share }, recorded) {
    const box = control.querySelector("input:not([type=range])");
    const text = box?.value ?? control.querySelector(".svmw-number")?.textContent ?? "";
    const number = Number(text.replace("−", "-").replaceAll(",", "") || Number.NaN);
    const allowed = (box ? 1e-9 : 5e-4) * Math.abs(value);
    if (!(Math.abs(number - value) <= allowed)) yield `reads “${text}”`;
    if (recorded) return; // its stops are those of the recording
    const [range, handle] = [
      control.querySelector("[type=range]"),
      all(control, ".noUi-handle")[0],
    ];
    let at = range?.value / range?.max;
    if (handle) {
      const [knob, track] = [boxOf(handle), boxOf(handle.closest(".noUi-base"))];
      at = (knob.left + knob.width / 2 - track.left) / track.width;
    }
    if (!(Math.abs((at || 0) - share) < (handle ? 0.03 : 1e-9)))
      yield `stands at ${at}, not ${share}`;
  },
  /** @param {Element} control @param {ControlFacts} facts */
  *choice(control, { value }) {
    const chosen = all(control, "option:checked, .mod-active, [aria-pressed=true]");
    const text = chosen.map((option) => option.textContent?.replace(/\s/g, " ").trim()).join();
    if (text !== value) yield `shows “${text}”`;
  },
  /** @param {Element} control @param {ControlFacts} facts */
  *switch(control, { value }) {
    if (control.querySelector("input")?.checked !== value) yield "shows the opposite";
  },
  /** @param {Element} control @param {ControlFacts} facts */
  *textbox(control, { value }) {
    const text = control.querySelector("input, textarea")?.value;
    if (text !== value) yield `reads “${text}”`;
  },
  *button() {},
};

/** Each check yields its faults. @type {Record<string, Check>} */
const CHECKS = {
  *"every plot and word is there"(panel, facts) {
    /** @param {Element} within @param {string} selector */
    const texts = (within, selector) => all(within, selector).map((one) => one.textContent);
    const names = all(panel, "[data-plot]").map((figure) => figure.getAttribute("data-plot"));
    if (`${names}` !== `${facts.figures}`) yield `the plots are ${names}`;
    if (
      `${texts(panel, ".svmw-formula .svmw-plain, .svmw-formula:not(:has(math))")}` !==
      facts.formula
    )
      yield "the formula differs";
    if (`${texts(panel, "dt")}` !== `${facts.readouts}`) yield "the readouts differ";
    for (const { plot, figure } of plotsOf(panel, facts)) {
      if (`${texts(figure, "figcaption")}` !== plot.title) yield `${plot.name} lacks its title`;
      for (const { label } of [plot.x, plot.y].filter(({ label }) => label)) {
        if (!all(figure, ".svmw-name").some((name) => reads(name, label))) yield `no “${label}”`;
      }
      const legend = `${texts(figure, ".svmw-legend")}`;
      for (const key of plot.keys) if (!legend.includes(key)) yield `no key for “${key}”`;
      const inside = all(figure, ".svmw-shapes text");
      for (const label of plot.labels) {
        if (!inside.some((text) => reads(text, label))) yield `${plot.name} lacks “${label}”`;
      }
    }
  },

  *"plots keep their shape"(panel, facts) {
    for (const { plot, area } of plotsOf(panel, facts)) {
      const { width, height } = boxOf(area);
      const least = plot.aspect > 4 ? (44 * width) / area.offsetWidth : 0; // a strip stays legible
      const wanted = Math.max(width / plot.aspect, least);
      const isRight = area.clientWidth >= 80 && Math.abs(wanted - height) <= SLACK;
      if (!isRight) yield `${plot.name} is ${width} × ${height}`;
    }
  },

  *"layers cover their plot"(panel, facts) {
    for (const { plot, area } of plotsOf(panel, facts)) {
      const box = boxOf(area);
      // Firefox and WebKit count what spills from an SVG in its box, so its own size is read.
      for (const layer of all(area, ":scope > :is(svg, .svmw-images)")) {
        const [own, wanted] = [getComputedStyle(layer), getComputedStyle(area)];
        for (const side of ["width", "height"]) {
          const gap = Number.parseFloat(own[side]) - Number.parseFloat(wanted[side]);
          if (!(Math.abs(gap) <= SLACK)) yield `${plot.name}: a layer's ${side} is ${own[side]}`;
        }
      }
      const canvases = all(area, "canvas");
      if (canvases.length !== plot.images.length) yield `${plot.name}: ${canvases.length} images`;
      for (const [index, corners] of plot.images.slice(0, canvases.length).entries()) {
        const [[left, bottom], [right, top]] = corners.map((corner) => onPage(box, corner));
        const found = boxOf(canvases[index]);
        if (!coincide(found, { left, right, top, bottom }))
          yield `${plot.name}: an image is astray`;
      }
    }
  },

  *"points and lines sit at their coordinates"(panel, facts) {
    for (const { plot, area } of plotsOf(panel, facts)) {
      area.scrollIntoView({ block: "center", behavior: "instant" });
      const paths = all(area, ".svmw-shapes path").map((path) => [path, cornersOf(path)]);
      for (const { kind, spots } of plot.layers) {
        const places = spots.map((spot) => onPage(boxOf(area), spot));
        const matching = paths.filter(([, corners]) =>
          places.every(([x, y]) => corners.some(([u, v]) => Math.hypot(u - x, v - y) <= SLACK)),
        );
        const isSeen = ([path]) => isPaintedAt(path, places);
        if (!matching.length) yield `${plot.name}: a layer of ${kind} is missing or astray`;
        else if (kind === "points" && !matching.some(isSeen))
          yield `${plot.name}: points are hidden`;
      }
    }
  },

  *"ticks sit at their values"(panel, facts) {
    for (const { plot, area } of plotsOf(panel, facts)) {
      const box = boxOf(area);
      const labels = all(area, ".svmw-axes text:not(.svmw-name)");
      const isAside = (label) => label.getAttribute("text-anchor") === "end";
      for (const [axis, own] of [
        [plot.x, labels.filter((label) => !isAside(label))],
        [plot.y, labels.filter(isAside)],
      ]) {
        if (own.length < Math.min(2, axis.ticks.length)) yield `${plot.name} lacks ticks`;
        for (const label of own) {
          const { left, right, top, bottom } = boxOf(label);
          const isAt = ([share, text]) => {
            const [x, y] = onPage(box, [share, share]);
            const spans = isAside(label) ? top < y && y < bottom : left < x && x < right;
            return spans && reads(label, text);
          };
          if (!axis.ticks.some(isAt)) yield `${plot.name}: “${label.textContent}” is astray`;
        }
      }
    }
  },

  *"nothing overlaps"(panel) {
    const words = wordsIn(panel).filter(({ element }) => !element.closest(".svmw-table"));
    const isInPlot = ({ element }) => element.closest(".svmw-shapes");
    const blocks = ".svmw-shapes, .svmw-table, .svmw-legend svg, .svmw-bar, input, select, button";
    yield* collisions(things(panel, "figure"));
    yield* collisions([...words.filter((word) => !isInPlot(word)), ...things(panel, blocks)]);
    // Labels that follow points may meet as their points do, but those of one layer may not.
    for (const layer of all(panel, ".svmw-shapes g")) yield* collisions(wordsIn(layer));
  },

  *"nothing is cut off"(within) {
    const panel = within.closest(".svmw-panel, .svmw-page");
    const blocks = things(within, "figure, .svmw-area, .svmw-table, input, select, button");
    const known = new Map();
    for (const { element, box, name } of [...wordsIn(within), ...blocks]) {
      if (!known.has(element)) known.set(element, [...boundsOn(element, panel)]);
      const crossed = known.get(element).find(({ limit, sides }) => {
        const beyond = (side) => (box[side] - limit[side]) * (/left|top/.test(side) ? -1 : 1);
        return sides.some((side) => beyond(side) > SLACK);
      });
      if (!crossed) continue;
      const kind = `${crossed.around.localName}.${crossed.around.classList[0]}`;
      yield `${name} (${written(box)}) leaves ${kind} (${written(crossed.limit)})`;
    }
    for (const box of all(within, "input").filter(({ type }) => type === "text")) {
      if (isShown(box) && isTooFull(box)) yield `“${box.value}” does not fit its box`;
    }
  },

  *"each control shows its setting"(panel, { controls, recorded }) {
    for (const facts of controls) {
      const control = panel.querySelector(`.svmw-control-${facts.name}`);
      if (!control && recorded) continue; // a recording keeps only the controls that it varies
      const isFolded = facts.zone === "folded" && !recorded && !isUnfolded(panel);
      if (isFolded && control && !isShown(control)) continue;
      const faults = !control || !isShown(control) ? ["is missing"] : isFolded ? ["shows"] : null;
      for (const fault of faults ?? MISREADINGS[facts.kind](control, facts, recorded)) {
        yield `${facts.name} = ${facts.value} ${fault}`;
      }
    }
  },

  *"sliders start under each other"(panel) {
    const lefts = all(panel, ".svmw-zone-main > :has(.noUi-base, [type=range])").map((control) =>
      Math.round(boxOf(control).left),
    );
    if (new Set(lefts).size > 2) yield `they start at ${lefts}`;
  },

  *"the point tools are by their plot"(panel) {
    const tools = panel.querySelector(".svmw-control-tool");
    const plot = panel.querySelector("figure:has([data-pointer=edit])");
    if (!tools || !plot) return;
    const [own, title] = [boxOf(tools.parentElement), boxOf(plot.querySelector("figcaption"))];
    const [gap, middle] = [title.top - own.bottom, (title.left + title.right) / 2];
    const isBy = gap > -SLACK && gap < 32 && own.left < middle && own.right > title.left + 100;
    if (!isBy) yield `they are at ${written(own)}, and its title at ${written(title)}`;
  },

  // Only Chromium's console would tell of these.
  *"every shape is made of numbers"(panel) {
    if (/="[^"]*(NaN|Infinity|undefined)/.test(all(panel, "svg").map((one) => one.outerHTML))) {
      yield "one is not";
    }
  },
};

/** An interim frame already has the new formula, but rough lines. @param {Element} panel */
async function layoutAtRest(panel) {
  for (let before = "", still = 0; still < 2; ) {
    await new Promise(requestAnimationFrame);
    if (panel.querySelector("[data-tone=interim], [data-tone=filling]")) before = "";
    const parts = [panel, ...all(panel, ".svmw-area, .svmw-row")];
    const now = `${parts.map((one) => written(boxOf(one)))}`;
    [before, still] = [now, now === before ? still + 1 : 0];
  }
}

/** @param {RegExp} chosen names of checks @param {HTMLElement} within @param {Facts} facts */
function faultsIn(chosen, within, facts) {
  return Object.entries(CHECKS)
    .filter(([check]) => chosen.test(check))
    .flatMap(([check, faults]) => [...new Set(faults(within, facts))].map((f) => `${check}: ${f}`));
}

/**
 * The faults of the page's panel at `index`, and then of its controls with More open.
 * @param {number} index
 * @param {Facts} facts
 */
window.faultsOf = async (index, facts) => {
  const panel = everywhere(".svmw-panel, .svmw-page")[index];
  panel.scrollIntoView({ behavior: "instant" });
  await document.fonts.ready;
  await layoutAtRest(panel);
  const faults = faultsIn(/./, panel, facts);
  const more = panel.querySelector(".svmw-more:not([hidden])");
  if (!more) return faults;
  more.click();
  await layoutAtRest(panel);
  const controls = panel.querySelector(".svmw-controls");
  const unfolded = [
    ...faultsIn(/overlaps|cut off/, controls, facts),
    ...faultsIn(/each control|point tools/, panel, facts),
  ];
  more.click();
  return [...faults, ...unfolded.map((fault) => `unfolded, ${fault}`)];
};

/**
 * The width, the height and the sliders' lengths of the first panels, when given this width.
 * @param {number} count
 * @param {number} width
 */
window.sizesAt = async (count, width) => {
  const panels = everywhere(".svmw-panel, .svmw-page").slice(0, count);
  for (const { style } of panels) style.minWidth = style.maxWidth = `${width}px`;
  const sizes = [];
  for (const panel of panels) {
    panel.scrollIntoView({ behavior: "instant" });
    await layoutAtRest(panel);
    const tracks = things(panel, ".noUi-base, [type=range]").map(({ box }) => box.width);
    sizes.push([panel.offsetWidth, panel.offsetHeight, tracks]);
  }
  for (const { style } of panels) style.minWidth = style.maxWidth = "";
  return sizes;
};

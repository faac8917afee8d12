import { setText } from "../dom.js";
import { KeptProgress, PROGRESS_EVENT } from "../hosts/page/progress.js";

const SMALLEST_SCALE = 0.6;

/** @param {HTMLElement} meter names a lesson's page, and the tasks of each of its panels */
function showLessonProgress(meter) {
  const { pathname } = new URL(meter.dataset.page ?? "", location.href);
  /** @type {string[][]} */
  const panels = JSON.parse(meter.dataset.tasks ?? "[]");
  // Some hosts serve a page without its ending.
  const paths = [pathname, pathname.replace(/\.html$/, "")];
  const done = panels.flatMap((keys, index) => {
    const kept = paths.map((path) => new KeptProgress(index, path).read());
    return keys.filter((key) => kept.some((progress) => progress?.records?.[key]?.done));
  }).length;
  const [bar, words, all] = [meter.children[0], meter.children[1], panels.flat().length];
  bar.setAttribute("value", `${done}`);
  meter.toggleAttribute("data-complete", done === all);
  const tasks = `${all} task${all > 1 ? "s" : ""}`;
  setText(words, done ? `${done} of ${tasks} done` : tasks);
}

function showAllProgress() {
  for (const meter of document.querySelectorAll(".progress[data-tasks]")) {
    showLessonProgress(/** @type {HTMLElement} */ (meter));
  }
}

/** What cannot wrap, such as a matrix or a table, shrinks to the width of the text. */
function fitWideThings() {
  for (const wide of document.querySelectorAll(".equation, .fitted")) {
    const box = /** @type {HTMLElement} */ (wide);
    box.style.fontSize = "";
    for (let scale = 0.95; box.scrollWidth > box.clientWidth + 1; scale -= 0.05) {
      if (scale < SMALLEST_SCALE - 0.01) break;
      box.style.fontSize = `${scale}em`;
    }
    // It scrolls after all, so the keyboard must reach it.
    if (box.scrollWidth > box.clientWidth + 1) box.tabIndex = 0;
  }
}

/** A panel that is taller than the window sticks by its foot, so that all of it can be reached. */
const stageHeights = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    target.parentElement?.style.setProperty("--height", `${contentRect.height}px`);
  }
});
for (const stage of document.querySelectorAll(".stage")) stageHeights.observe(stage);

let fittedWidth = 0;
function fitAfterResize() {
  if (fittedWidth === innerWidth) return; // a phone's address bar changes only the height
  fittedWidth = innerWidth;
  fitWideThings();
}
fitAfterResize();
addEventListener("resize", fitAfterResize);
document.fonts.ready.then(fitWideThings);
addEventListener("load", () => document.fonts.ready.then(fitWideThings));

showAllProgress();
for (const type of ["pageshow", "storage", PROGRESS_EVENT]) addEventListener(type, showAllProgress);

const lessonMenu = document.querySelector(".top .menu");
addEventListener("click", ({ target }) => {
  if (target instanceof Node && !lessonMenu?.contains(target)) lessonMenu?.removeAttribute("open");
});
addEventListener("keydown", ({ key }) => key === "Escape" && lessonMenu?.removeAttribute("open"));

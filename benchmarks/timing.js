/** Loaded into the page by `browser.py`. Times are in milliseconds, to the next screen refresh. */

function painted(root, isReady) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(async () => {
      if (!isReady()) return;
      observer.disconnect();
      // A panel's own image is its hidden still, which no one waits for.
      if (!root.querySelector(".svmw-view")) await root.querySelector("img")?.decode();
      requestAnimationFrame(() => resolve(performance.now()));
    });
    const everything = { subtree: true, childList: true, characterData: true, attributes: true };
    observer.observe(root, everything);
  });
}

function picture(root) {
  const view = root.querySelector(".svmw-view");
  if (view) return view.dataset.frame;
  return root.querySelector("img")?.src ?? root.querySelector(".floor")?.textContent;
}

/** Move a slider by some steps, and wait for the new picture. */
globalThis.timeMove = async (root, selector, steps) => {
  const before = picture(root);
  const done = painted(root, () => picture(root) && picture(root) !== before);
  const slider = root.querySelector(selector);
  const began = performance.now();
  if (slider.noUiSlider) {
    slider.noUiSlider.set(Number(slider.noUiSlider.get()) + steps);
  } else {
    slider.stepUp(steps);
    slider.dispatchEvent(new Event("input"));
  }
  return (await done) - began;
};

/** From the release of the pointer to the last picture, which may have come before it. */
globalThis.watchRelease = (root) => {
  const times = { released: 0, last: 0 };
  addEventListener("pointerup", () => Object.assign(times, { released: performance.now() }), true);
  const observer = new MutationObserver(() =>
    requestAnimationFrame(() => Object.assign(times, { last: performance.now() })),
  );
  observer.observe(root.querySelector(".svmw-view"), { attributeFilter: ["data-frame"] });
  globalThis.afterRelease = () => Math.max(0, times.last - times.released);
};

/**
 * Keeps the point tools just above the plot that they edit.
 *
 * They are only shifted there, since ipywidgets must find its elements where it left them. While
 * they have a line to themselves over that plot they slide along it. Otherwise, as on a phone,
 * they leave their line, and the plot makes room for them.
 * @param {HTMLElement} panel
 */
export function dockTools(panel) {
  /** @param {string} selector @returns {HTMLElement | null} */
  const find = (selector) => panel.querySelector(selector);
  const [tools, actions] = [find(".svmw-zone-tools"), find(".svmw-zone-actions")];
  const [plots, figure] = [find(".svmw-plots"), find("figure[data-editable]:not([hidden])")];
  if (!tools || !actions || !plots || !panel.offsetWidth) return;
  const scale = panel.getBoundingClientRect().width / panel.offsetWidth;
  /** @param {Element} element @param {"left" | "right" | "top" | "bottom"} side */
  const edge = (element, side) => element.getBoundingClientRect()[side] / scale;
  /** @param {Element | null} other */
  const isAbove = (other) =>
    figure && other?.clientHeight && edge(other, "bottom") < edge(figure, "top") + 1;

  tools.toggleAttribute("data-idle", !figure && Boolean(find("figure[data-editable]")));
  const isLower = figure && [...plots.children, find(".svmw-caption")].some(isAbove);
  const isAfloat = Boolean(isLower && tools.children.length);
  tools.toggleAttribute("data-afloat", isAfloat);
  for (const other of plots.querySelectorAll("figure")) {
    other.style.paddingTop = isAfloat && other === figure ? `${tools.offsetHeight + 8}px` : "";
  }
  tools.style.translate = "";
  if (!figure) return;
  const isBeside = !isAfloat && edge(actions, "bottom") > edge(tools, "top") + 1;
  const limit = isBeside ? edge(actions, "left") - 12 : edge(plots, "right");
  const across = Math.min(edge(figure, "left") - edge(tools, "left"), limit - edge(tools, "right"));
  const down = isAfloat ? edge(figure, "top") - edge(tools, "top") + 4 : 0;
  tools.style.translate = `${Math.round(Math.max(across, 0))}px ${Math.round(down)}px`;
}

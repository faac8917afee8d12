// The theme's own renderers and article grid, without its menus.
import * as jupyter from "@myst-theme/jupyter";
import * as providers from "@myst-theme/providers";
import { DEFAULT_RENDERERS, MyST } from "myst-to-react";
import { createElement } from "react";
import { createRoot } from "react-dom/client";

const renderers = providers.mergeRenderers([DEFAULT_RENDERERS, jupyter.JUPYTER_RENDERERS]);

async function show() {
  const slug = location.pathname.split("/")[1];
  const page = await (await fetch(`/content/${slug}.json`)).json();
  const outsideIn = [
    [providers.ThemeProvider, { theme: null, setTheme() {}, renderers }],
    [providers.ArticleProvider, { kind: page.kind, frontmatter: page.frontmatter }],
    [jupyter.ThebeLoaderAndServer, { baseurl: "" }],
    [jupyter.BusyScopeProvider],
    [jupyter.ExecuteScopeProvider, { enable: false, contents: page }],
    ["main", { className: "article-grid grid-gap" }],
    ["article", { className: "article-grid subgrid-gap col-screen article content" }],
  ];
  const content = createElement(MyST, { ast: page.mdast.children });
  const root = createRoot(document.getElementById("book"));
  root.render(outsideIn.reduceRight((all, [kind, own]) => createElement(kind, own, all), content));
}

show();

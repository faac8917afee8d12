// What `jupyter book build --html` runs: the book's content, our page, and an address for each lesson.
import { cpSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";

const html = process.env.BUILD_DIRECTORY;
const site = join(html, "..", "site");
cpSync("public", html, { recursive: true });
cpSync(join(site, "public"), html, { recursive: true });
cpSync(join(site, "content"), join(html, "content"), { recursive: true });
for (const file of readdirSync(join(site, "content"))) {
  cpSync("page.html", join(html, basename(file, ".json"), "index.html"));
}

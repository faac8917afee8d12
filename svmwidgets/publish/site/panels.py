"""A page's panels, taken apart into files, so that its text and first pictures need not wait."""

import base64
import hashlib
import json
import re
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ...render.packing import pack, raw, unpack_raw

FOLDER = "svmw"  # of all that a site's pages share; it is the builder's own, and replaced whole
_FRAGMENT = re.compile(
    r'(<div class="svmw-page[^>]*)>(<noscript>[^<]*</noscript>)'
    r'<script type="application/octet-stream">([^<]*)</script></div>\s*<script>.*?</script>',
    re.DOTALL,
)
_WORD = re.compile(rb'"([\w+/=-]+)"')


@dataclass(frozen=True)
class Panel:
    """As `page.fragment` made it: an element's opening `tag`, its `inside`, and the `content`."""

    tag: str
    inside: str
    content: dict[str, Any]

    @property
    def task_keys(self) -> list[str]:
        return [task["key"] for task in (self.content["tasks"] or {"list": []})["list"]]


class Shelf:
    """The shared folder. Files are named by their content, so a cached one is never stale."""

    def __init__(self, site: Path) -> None:
        self._site = site
        self.styles: dict[str, None] = {}  # in order, and each once
        (site / FOLDER).mkdir()

    def put(self, content: bytes, suffix: str) -> str:
        """Gives its address within the site."""
        name = f"{FOLDER}/{hashlib.sha256(content).hexdigest()[:16]}{suffix}"
        (self._site / name).write_bytes(content)
        return name

    def take_panels(self, body: str, root: str) -> tuple[str, list[Panel]]:
        """The body with a light element for each panel. `root` leads from it to the site's top."""
        panels: list[Panel] = []

        def replaced(found: re.Match[str]) -> str:
            content = unpack_raw(zlib.decompress(base64.b64decode(found[3])))
            panels.append(Panel(found[1], found[2], content))
            return self.element(panels[-1], root)

        return _FRAGMENT.sub(replaced, body), panels

    def element(self, panel: Panel, root: str) -> str:
        content = dict(panel.content)
        self.styles[content.pop("styles")] = None
        first = _first_parts(content)
        rest = {key: raw(part) for key, part in content["parts"].items() if key not in first}
        content["parts"] = {key: raw(part) for key, part in first.items()}
        content["rest"] = self._attached(pack(rest), root) if rest else None
        if live := content.get("live"):
            content["live"] = {
                name: self._attached(value, root) if isinstance(value, bytes) else value
                for name, value in live.items()
            } | {"runtime": from_root(live["runtime"], root)}
        file = self._attached(pack(content), root)["file"]
        return f'{panel.tag} data-file="{file}">{panel.inside}</div>'

    def _attached(self, content: bytes, root: str) -> dict[str, str]:
        """As `hosts/page/content.js` reads it."""
        payload = base64.b64encode(zlib.compress(content)).decode()
        script = f"document.currentScript.payload={json.dumps(payload)}"
        return {"file": root + self.put(script.encode(), ".js")}


def is_inside_site(address: str) -> bool:
    return not urlsplit(address).scheme and not address.startswith(("/", "../"))


def from_root(address: str, root: str) -> str:
    """A folder inside the site is named from its top, however deep the page lies."""
    return root + address if is_inside_site(address) else address


def _first_parts(content: dict[str, Any]) -> dict[str, bytes]:
    """What the panel shows as it opens: one picture, and the words of its tasks."""
    tasks, parts = content["tasks"], content["parts"]
    opening = [one["values"].index(one["value"]) for one in content["varied"]]
    start = tasks["list"][0]["start"] if tasks else opening
    wanted = [task["sheet"] for task in tasks["list"]] if tasks else []
    if isinstance(start, str):
        wanted.append(start)
    else:
        place = 0
        for one, own in zip(content["varied"], start, strict=True):
            place = place * len(one["values"]) + own
        wanted.append(content["frames"][place][0])
        wanted += tasks["sheets"][place].values() if tasks and tasks["sheets"] else []
    first: dict[str, bytes] = {}
    while wanted:
        if (key := wanted.pop()) in parts and key not in first:
            first[key] = part = parts[key]
            header = part[4 : 4 + int.from_bytes(part[:4], "little")]
            wanted += [word.decode() for word in _WORD.findall(header)]
    return first

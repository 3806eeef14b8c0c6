"""The replay page's data, and the page as one file that needs no server."""

import base64
import html
import posixpath
import re
from collections.abc import Iterator
from functools import cache
from typing import IO

from pydantic_core import to_json

from companion.history.chronicle import Chronicle
from companion.history.entries import Entry
from companion.history.past import Past, jpeg, opened
from companion.resources import WEB

PICTURE_PX = 1800
_SCRIPT, _STYLE = "replay/offline.js", "replay/replay.css"
_IMPORT = re.compile(r"""(\b(?:from|import)\s*)"(\.\.?/[^"]+\.js)\"""")
_STYLE_IMPORT = re.compile(r'@import "([^"]+)";')
_STYLE_FILE = re.compile(r'url\("?([^")#]+)"?\)')
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:; font-src data:"
)
_LISTS = ("units", "sightings", "bodies")


def packed(record: Chronicle) -> Chronicle:
    """The record with each list of troops as indices into `troops`, since most stand still in most turns."""
    troops: list[Entry] = []
    indices: dict[int, int] = {}

    def index(one: Entry) -> int:
        if indices.setdefault(id(one), len(troops)) == len(troops):
            troops.append(one)
        return indices[id(one)]

    def pack(entry: Entry) -> Entry:
        beliefs = {seat: pack(belief) for seat, belief in entry.get("beliefs", {}).items()}
        return entry | {key: list(map(index, entry[key])) for key in _LISTS} | {"beliefs": beliefs}

    return record | {"opening": pack(record["opening"]), "turns": list(map(pack, record["turns"])), "troops": troops}


def write_html(past: Past, file: IO[bytes]) -> None:
    data = {
        "record": packed(past.record),
        "map": _url("image/jpeg", past.folder.page_map()),
        "pictures": dict(_pictures(past)),
    }
    # With no `<` in it, nothing that a user wrote can end the element.
    text = to_json(data).decode().replace("<", "\\u003c")
    page = f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{html.escape(past.record["name"])}</title>
<link rel="icon" href="{_url("image/svg+xml", (WEB / "icon.svg").read_bytes())}">
<style>{_style(_STYLE)}</style>
<script type="importmap">{_modules()}</script>
<script type="application/json" id="replay">{text}</script>
<script type="module">import "{_SCRIPT}";</script>
</head>
<body><noscript>This replay needs JavaScript. Turn it on, and reload.</noscript></body>
</html>
"""
    file.write(page.encode())


def _pictures(past: Past) -> Iterator[tuple[str, str]]:
    for name, path in past.pictures().items():
        yield name, _url("image/jpeg", jpeg(opened(path.read_bytes()), PICTURE_PX))


@cache
def _modules() -> str:
    """An import map that holds every module itself, since a browser loads none from a file."""
    sources: dict[str, str] = {}

    def gather(name: str) -> str:
        if name not in sources:
            sources[name] = ""
            code = (WEB / name).read_text("utf-8")
            sources[name] = _IMPORT.sub(lambda found: f'{found[1]}"{gather(_beside(name, found[2]))}"', code)
        return name

    gather(_SCRIPT)
    return to_json(
        {"imports": {name: _url("text/javascript", code.encode()) for name, code in sources.items()}}
    ).decode()


def _style(name: str) -> str:
    def inline(found: re.Match[str]) -> str:
        # Leaflet names pictures for controls that no page here has.
        is_font = found[1].endswith(".woff2")
        return f'url("{_url("font/woff2", (WEB / _beside(name, found[1])).read_bytes())}")' if is_font else "none"

    rules = _STYLE_FILE.sub(inline, re.sub(r"/\*.*?\*/", "", (WEB / name).read_text("utf-8"), flags=re.DOTALL))
    return _STYLE_IMPORT.sub(lambda found: _style(_beside(name, found[1])), rules)


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def _url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"

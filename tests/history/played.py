"""Games that lie in a folder, played by hand or at random."""

import io
import json
import random
from contextlib import closing, contextmanager
from functools import cache
from zipfile import ZipFile

import pypdfium2
from jsonschema import Draft202012Validator
from PIL import Image

from companion.files.kit import find_kit, read_kit
from companion.history.contents import write_log
from companion.history.exports import FORMATS
from companion.history.past import Past
from companion.resources import WEB
from companion.store.folder import GameFolder, write_kit
from tests.rules.generic.chance import Chance
from tests.rules.generic.openings import begin
from tests.tabletop import Tabletop

SCHEMA = Draft202012Validator(json.loads((WEB / "replay" / "record.schema.json").read_text()))


def stored(table, path, records=None):
    """The table's game in a folder, on a small plain map."""
    folder, setup = GameFolder(path), table.game.setup
    path.mkdir(parents=True)
    for name in (folder.map_path, folder.page_map_path):
        Image.new("RGB", (420, round(420 * setup.height_mm / setup.width_mm)), "#e8dcc0").save(name, "JPEG")
    write_kit(read_kit(find_kit("prussian")), folder.kit_path)
    write_log(folder, setup, iter(table.log.records() if records is None else records))
    return folder


@contextmanager
def reopened(folder):
    """A stored game's copy in memory, to be played on."""
    with closing(folder.open_log()) as log:
        first, *rest = log.records()
        table = Tabletop.begun(folder.game(log), first)
    with closing(table.log):
        table.log.extend(rest)
        table.restart()
        yield table


def views(table):
    return {seat: table.view(seat) for seat in table.state.knowledge}


@cache
def at_random(rules_name, seed, moves=90):
    """The table, and every seat's view after each move. Do not play on it: it is shared."""
    table = Tabletop.begun(*begin(rules_name), seed)
    chance, seen = Chance(table, random.Random(f"past {rules_name} {seed}")), [views(table)]
    for _ in range(moves):
        chance.move(seen[-1]).make(table)
        seen.append(views(table))
    return table, seen


def exported(folder, name, seat=None):
    file = io.BytesIO()
    FORMATS[name].write(Past.of(folder, seat), file)
    return file.getvalue()


def pdf_text(data):
    with closing(pypdfium2.PdfDocument(data)) as pdf:
        return "\n".join(page.get_textpage().get_text_range() for page in pdf)


def readable(name, data):
    """All the text that can be had from an export."""
    if name == "pdf":
        return pdf_text(data)
    if name == "archive":
        archive = ZipFile(io.BytesIO(data))
        data = b"".join(one.encode() + archive.read(one) for one in archive.namelist())
    return data.decode(errors="replace").replace("\\u003c", "<")

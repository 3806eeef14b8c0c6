"""Photos of pieces become a kit: one question for each type of piece."""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from rich.color import Color
from rich.console import Console
from rich.style import Style
from rich.text import Text

from companion.cli.teaching.photos import leave_preview, read_photo, sheet_corners, typed_corners
from companion.errors import BadInput
from companion.game.proposing.pieces import Piece
from companion.game.values import parse
from companion.store.kits import kit_name, save_kit
from companion.vision.teach.answers import Answers, free_name, kit_entry, ready_answers
from companion.vision.teach.groups import Group, group_likes
from companion.vision.teach.numbering import numbered
from companion.vision.teach.pixels import Array, reduced
from companion.vision.teach.sheet import Paper, SheetPhoto, SheetSize

PAPERS_MM = {"a4": (297, 210), "letter": (279.4, 215.9), "a3": (420, 297)}
THUMBNAIL_COLUMNS = 24
HOW_TO_ANSWER = (
    'Press Enter to keep a piece as offered, type "drop", or type what to change, such as: kind=cavalry front=left\n'
    "You can set name, side, kind, front (top, right, bottom or left, as shown), height_mm, symmetry and scores."
)

Entry = tuple[Piece, bytes]


def teach_kit(
    name: str,
    paths: Sequence[Path],
    paper: str,
    corners: str | None,
    outlines: Sequence[str],
    *,
    ask: bool,
    replace: bool,
) -> None:
    name, size_mm = kit_name(name, replace), _paper_mm(paper)
    types: list[Group] = []
    for n, path in enumerate(paths, 1):
        types += _new_types(path, f"pieces-{n}", size_mm, corners, outlines, types)
    if ask:
        print(HOW_TO_ANSWER)
    entries: list[Entry] = []
    for n, group in enumerate(types, 1):
        print(f"\n{n}. {group.top.size_mm[0]:g} by {group.top.size_mm[1]:g} mm, {len(group.specimens)} found")
        _show(group.top.face)
        if group.doubt:
            print(group.doubt)
        if entry := _settled(group, {piece.name.lower() for piece, _ in entries}, ask):
            entries.append(entry)
    folder = save_kit(name, entries, replace)
    print(f'\nSaved in {folder}. Use it with --kit {shlex.quote(name)}, or in a scenario as kit = "{name}".')


def _paper_mm(paper: str) -> SheetSize:
    measured = re.fullmatch(r"\s*([\d.]+)\s*[x×]\s*([\d.]+)\s*(?:mm)?\s*", paper.lower())
    if not (size_mm := measured.groups() if measured else PAPERS_MM.get(paper.strip().lower())):
        raise BadInput(f"--paper is {paper[:40]!r}. Give A4, Letter, A3, or millimetres such as 841x594.")
    return parse(Paper, {"sheet_mm": size_mm}, "--paper").sheet_mm


def _new_types(
    path: Path, preview: str, size_mm: SheetSize, typed: str | None, outlines: Sequence[str], known: Sequence[Group]
) -> list[Group]:
    photo = read_photo(path)
    corners = sheet_corners(photo, path, typed)
    sheet = SheetPhoto(photo, corners, size_mm)
    harvest = sheet.outlined([typed_corners(photo, one) for one in outlines]) if outlines else sheet.pieces()
    groups = group_likes(harvest.specimens, [group.top for group in known])
    if not groups:
        raise BadInput(f"{path}: {' '.join(harvest.remarks) or 'No piece has a top. Take it from straight above.'}")
    new = [group for group in groups if group.like is None]
    numbers = {group.like + 1: group for group in groups if group.like is not None} | dict(
        enumerate(new, len(known) + 1)
    )
    picture = leave_preview(preview, numbered(photo, corners, numbers))
    print(f"{path}: {len(harvest.specimens)} found, of {len(new)} new types. They are numbered in {picture}")
    for remark in harvest.remarks:
        print(remark)
    return new


def _settled(group: Group, taken: set[str], ask: bool) -> Entry | None:
    """A slip at the keyboard is asked again. One in a piped script would shift every later answer, so it is fatal."""
    ready = ready_answers(group.top, group.height_mm)
    offer = ready.but(name=free_name(ready.name, taken)).model_dump(exclude_none=True)
    print(" ".join(f"{key}={value}" for key, value in offer.items()))
    while (reply := _reply() if ask else "").lower() != "drop":
        try:
            return kit_entry(group.specimens[0], _changed(ready, reply, taken))
        except BadInput as error:
            if ask and not sys.stdin.isatty():
                raise
            print(error if ask else f"Left out: {error}")
            if not ask:
                break
    return None


def _changed(ready: Answers, reply: str, taken: set[str]) -> Answers:
    try:
        changes = {key.lower(): value for key, value in (word.split("=", 1) for word in shlex.split(reply))}
    except ValueError:
        raise BadInput(f'{reply[:80]!r} is not an answer. Write key=value, with "quotes" round spaces.') from None
    numbers = {
        key: int(value) for key, value in changes.items() if key == "symmetry" and re.fullmatch(r"\d{1,3}", value)
    }
    answers = parse(Answers, ready.model_dump() | changes | numbers, "That answer")
    if "name" not in changes:
        return answers.but(name=free_name(f"{answers.side}-{answers.kind}", taken))
    if answers.name.lower() in taken:
        raise BadInput(f"Another piece is called `{answers.name}`. Give this one its own name, or drop it.")
    return answers


def _reply() -> str:
    try:
        return input("> ").strip("\ufeff \t\r")
    except UnicodeDecodeError:
        raise BadInput("The answers are not text in this terminal's encoding. Save them in UTF-8.") from None
    except EOFError:
        raise BadInput("The answers ran out, so no kit was saved. Give a line for each piece, or add --yes.") from None


def _show(face: Array) -> None:
    """In half blocks, two pixels to a character."""
    console = Console()
    if not console.color_system or not console.encoding.startswith("utf"):
        return
    small = reduced(face, THUMBNAIL_COLUMNS)
    cover = small[..., 3:] / 255
    rgb = small[..., 2::-1] * cover + 128 * (1 - cover)
    for upper, lower in zip(rgb[::2], rgb[1::2], strict=False):
        styles = (
            Style(color=Color.from_rgb(*a), bgcolor=Color.from_rgb(*b)) for a, b in zip(upper, lower, strict=True)
        )
        console.print(Text.assemble(*(("▀", style) for style in styles)))

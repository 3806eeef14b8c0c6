"""Text, TOML and JSON files, in the encodings and line ends that people's editors save."""

import codecs
import json
import os
import re
import tomllib
import unicodedata
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any

from charset_normalizer import from_bytes

from companion.errors import BadInput
from companion.files.nesting import check_depth, check_dotted_keys, too_deep
from companion.files.toml_slips import mended

MOST_BYTES = 16_000_000
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_WESTERN = re.compile("[À-ÿ]{4}|[a-z][³¹¿][a-z]|£[a-zó]")
_OTHER_CODE_PAGES = ["cp1250", "cp1251", "cp932", "gbk"]
_FENCED = re.compile(r"\s*```\w*\n(.*)```\s*", re.DOTALL)


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > most:
        raise BadInput(f"{path} is over the limit of {most // 1_000_000} MB. Make it smaller.")
    return data


def read_text(path: Path) -> str:
    text = re.sub(r"\r+\n?", "\n", decode_text(read_bytes(path, MOST_BYTES), str(path))).rstrip("\x1a")
    text = unicodedata.normalize("NFC", text)
    # What is copied from a manual may keep its code fence. The blank line keeps the lines' numbers.
    return "\n" + fenced[1] if (fenced := _FENCED.fullmatch(text)) else text


def toml_text(path: Path, counts: re.Pattern[str] | None = None) -> str:
    return mended(read_text(path), counts)


def read_toml(path: Path, counts: re.Pattern[str] | None = None) -> dict[str, Any]:
    """The file's tables, with every key in lower case."""
    text = toml_text(path, counts)
    check_dotted_keys(text, str(path))
    try:
        check_depth(document := tomllib.loads(text), str(path))
        return dict(_lower_keys(document, path))
    except RecursionError:
        raise too_deep(str(path)) from None
    except ValueError as error:
        raise BadInput(f"{path} is not valid TOML: {error}.{_toml_advice(text, str(error))}") from None


def read_json(path: Path) -> Any:
    if not (text := read_text(path)).strip():
        raise BadInput(f"{path} is empty. Export it again.")
    try:
        check_depth(document := json.loads(text), str(path))
        return document
    except RecursionError:
        raise too_deep(str(path)) from None
    except ValueError as error:
        raise BadInput(f"{path} is not valid JSON: {error}. Mend it there, or export it again.") from None


def beside(file: Path, name: str) -> Path:
    """The file that `file` names, found even if it was written on a system that ignores letter case."""
    if "\0" in name:
        raise BadInput(f"{file} names a file with a null character in it. Type the name again.")
    path, written = within(file.parent, name), PureWindowsPath(name.strip())
    if written.drive and not os.path.lexists(path):
        # A whole path of another computer: the file may have come along with the one that names it.
        tails = (
            within(file.parent, "/".join(written.parts[-n:])) for n in range(min(len(written.parts) - 1, 8), 0, -1)
        )
        return next(filter(os.path.isfile, tails), path)
    return path


def within(folder: Path, name: str) -> Path:
    """`folder / name`, in the letter case that it has on the disk."""
    path = folder
    for part in Path(name.strip().replace("\\", "/")).parts:
        try:
            alike = [] if (path / part).exists() else [one for one in path.iterdir() if _fold(one.name) == _fold(part)]
        except OSError:
            alike = []
        path = alike[0] if len(alike) == 1 else path / part
    return path


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def decode_text(data: bytes, name: str) -> str:
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    if b"\0" not in data or marked:
        with suppress(UnicodeDecodeError):
            return data.decode(marked or "utf-8").lstrip("\ufeff")
        with suppress(UnicodeDecodeError):
            if not marked:
                return data.decode(_code_page(data))
    guess = from_bytes(data).best()
    if guess is None:
        raise BadInput(f"{name} is not a text file. Save it as plain text in UTF-8.")
    return str(guess)


def _code_page(data: bytes) -> str:
    """Detection is unreliable on a few accented letters, so Windows' Western one stands unless it gives nonsense."""
    with suppress(UnicodeDecodeError):
        if not _NOT_WESTERN.search(data.decode("cp1252")):
            return "cp1252"
    words = b" ".join(word for word in data.split() if not word.isascii())
    guess = from_bytes(words, cp_isolation=_OTHER_CODE_PAGES).best()
    return guess.encoding if guess else "cp1252"


def _lower_keys(value: Any, path: Path) -> Any:
    if isinstance(value, list):
        return [_lower_keys(item, path) for item in value]
    if not isinstance(value, dict):
        return value
    lowered: dict[str, Any] = {}
    for key, item in value.items():
        if key.lower() in lowered:
            raise BadInput(f"{path} has `{key}` twice, in different letter case. Write it one way.")
        lowered[key.lower()] = _lower_keys(item, path)
    return lowered


def _toml_advice(text: str, error: str) -> str:
    found = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(found[1]) - 1].strip() if found else ""
    if re.search("[“”„‘’]", line):  # noqa: RUF001
        return ' Use straight quotes (") there.'
    if found := re.search(r"=\s*(-?\d{1,3}),(\d{3})\b(?![,.]\d)", line):
        whole, decimal = found.expand(r"\1\2"), found.expand(r"\1.\2")
        return f" The number could mean two things. Write {whole} or, with a decimal point, {decimal}."
    return f" Mend this line: {line[:80]}" if line else ""

"""A rule set's figures, each with its provenance, and a club's replacements for them.

In a tables file, any TOML table that has a `value` is a figure, and is named by its dotted path:

    [sources.A]
    title = "Mosher's article"

    [move.minutes]
    value = 2
    mark = "sourced"
    source = "A"
"""

import tomllib
from collections.abc import Iterator, Mapping
from importlib import resources

from companion.errors import BadInput
from companion.game.ruling import cells
from companion.game.ruling.working import Provenance
from companion.game.values import Json, hint, parse

HOUSE_RULE = {"mark": "reconstructed", "source": "the club's tables", "caveat": "house rule"}
LARGEST_FIGURE = 1e7
MOST_ROWS = 500


class Figure(Provenance):
    value: Json
    note: str | None = None
    source_key: str | None = None
    """What the tables file calls its source."""
    least: float = 0
    """The smallest number that a club may put in it. A divisor sets this above zero."""
    words: tuple[str, ...] | None = None
    """The texts that a club may put in it, if not any."""
    row: Json = None
    """The form of one row, if it is a list to which a club may give any number of them."""


class Tables(Mapping[str, Figure]):
    def __init__(self, figures: Mapping[str, Figure]) -> None:
        self._figures = dict(figures)

    @classmethod
    def of(cls, *packages: str) -> "Tables":
        """The figures of every TOML file in these packages. A later package's figure replaces an earlier one's."""
        figures: dict[str, Figure] = {}
        for package in packages:
            files = sorted(
                (file for file in resources.files(package).iterdir() if file.name.endswith(".toml")), key=str
            )
            documents = [tomllib.loads(file.read_text("utf-8")) for file in files]
            sources = {key: one for document in documents for key, one in document.pop("sources", {}).items()}
            for document in documents:
                figures |= {path: _cited(entry, sources) for path, entry in _entries(document)}
        return cls(figures)

    def overridden(self, document: Mapping[str, Json], where: str) -> "Tables":
        """These tables with a club's figures, which count as house rules unless they give a mark and a source."""
        figures = dict(self._figures)
        known = {_spelt(path): path for path in figures}
        for typed, entry in _entries({key: one for key, one in document.items() if key != "sources"}):
            if (path := known.get(_spelt(typed))) is None:
                raise BadInput(f"{where}: there is no figure `{typed}`; {hint(typed, list(figures))}")
            figures[path] = _replacement(figures[path], entry, f"{where}, `{path}`")
        return Tables(figures)

    def __getitem__(self, path: str) -> Figure:
        return self._figures[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)


def _entries(table: Mapping[str, Json], prefix: str = "") -> Iterator[tuple[str, dict[str, Json]]]:
    for key, entry in table.items():
        if not isinstance(entry, dict):
            yield prefix + key, {"value": entry}
        elif "value" in entry:
            yield prefix + key, entry
        else:
            yield from _entries(entry, f"{prefix}{key}.")


def _cited(entry: dict[str, Json], sources: Mapping[str, Json]) -> Figure:
    source = sources[entry["source"]]
    cited = {"source": source["title"], "source_key": entry["source"]}
    return Figure.model_validate({"caveat": source.get("caveat")} | entry | cited)


def _replacement(old: Figure, entry: dict[str, Json], where: str) -> Figure:
    entry = entry | {"value": _spelt_like(entry["value"], old.value if old.row is None else [old.row], old)}
    if isinstance(entry.get("mark"), str):
        entry["mark"] = _spelt(entry["mark"])
    if old.row is not None:
        _check_rows(entry["value"], old, where)
    elif fault := _unlike(entry["value"], old.value, old):
        raise BadInput(f"{where} {fault}. Write it in the form of the standard {old.value}.")
    if "mark" in entry and "source" not in entry:
        raise BadInput(f"{where} has a mark but no source. Add the source, or leave out the mark.")
    # In an edited copy of the standard file, a changed figure still has the old one's citation beside it.
    if "mark" in entry and entry["source"] != old.source_key:
        return parse(Figure, entry, where)
    return old if entry["value"] == old.value else parse(Figure, entry | HOUSE_RULE, where)


def _spelt(word: str) -> str:
    return "-".join(word.lower().replace("_", " ").split())


def _spelt_like(new: Json, old: Json, figure: Figure) -> Json:
    """With the standard's spelling of its keys and words, and with numbers out of their quotes."""
    if isinstance(new, dict) and isinstance(old, dict):
        keys = {_spelt(key): key for key in old}
        named = {keys.get(_spelt(key), key): one for key, one in new.items()}
        return {key: _spelt_like(one, old.get(key), figure) for key, one in named.items()}
    if isinstance(new, list) and isinstance(old, list) and old:
        return [_spelt_like(one, old[min(n, len(old) - 1)], figure) for n, one in enumerate(new)]
    if isinstance(new, str) and isinstance(old, str):
        return next((word for word in figure.words or [old] if _spelt(word) == _spelt(new)), new)
    if isinstance(new, str) and type(old) in (int, float):
        number = cells.number(new.strip())
        if number is not None and number == cells.number(new.strip(), whole=True):
            return int(number) if number.is_integer() else number
    return new


def _check_rows(rows: Json, old: Figure, where: str) -> None:
    if not isinstance(rows, list) or len(rows) > MOST_ROWS:
        raise BadInput(f"{where} needs a list of up to {MOST_ROWS} rows. Write each in the form {old.row}.")
    for n, row in enumerate(rows, 1):
        if fault := _unlike(row, old.row, old):
            raise BadInput(f"{where}, row {n} {fault}. Write it in the form {old.row}.")


def _unlike(new: Json, old: Json, figure: Figure) -> str | None:
    """How a club's value differs in form from the one that the rules are written for."""
    if isinstance(old, dict):
        if not isinstance(new, dict) or set(new) != set(old):
            return f"needs the keys {', '.join(old)}"
        new, old = [new[key] for key in old], list(old.values())
    if isinstance(old, list):
        if not isinstance(new, list) or len(new) != len(old):
            return f"needs a list of {len(old)}"
        return next(filter(None, (_unlike(one, other, figure) for one, other in zip(new, old, strict=True))), None)
    if isinstance(old, bool):
        return None if isinstance(new, bool) else "needs true or false"
    if isinstance(old, str):
        if not isinstance(new, str):
            return "needs a text in quotes"
        return None if figure.words is None or new in figure.words else f"needs one of {', '.join(figure.words)}"
    if type(new) not in (int, float) or not figure.least <= new <= LARGEST_FIGURE:
        return f"needs a number from {figure.least:g} to {LARGEST_FIGURE:,.0f}, not {new!r}"
    return None

"""`companion rule --list`: a game's procedures, or one procedure's arguments."""

import json

from rich.console import Console
from rich.table import Table
from rich.text import Text

from companion.game.ruleset import RuleSet
from companion.game.ruling.reckoning import find_procedure
from companion.game.values import Json

_TAKES = {"number": "a number", "switch": "yes or no", "text": "text", "choice": "one of", "choices": "any of"}


def list_rules(rules: RuleSet, procedure: str | None, as_json: bool) -> None:
    listed: list[dict[str, Json]]
    if procedure is None:
        listed = [{"name": one.name, "title": one.title} for one in rules.procedures]
        rows = [(one["name"], one["title"]) for one in listed]
    else:
        listed = find_procedure(rules, procedure).arguments.form()
        rows = [(field["name"], _described(field)) for field in listed]
    if as_json:
        print(json.dumps(listed))
        return
    table = Table(box=None, show_header=False)
    for name, words in rows:
        table.add_row(Text(name, "bold"), Text(words))
    Console().print(table if rows else "It takes no arguments.")


def _described(field: dict[str, Json]) -> str:
    takes = f"{_TAKES[field['control']]} {', '.join(map(str, field['options']))}".strip()
    said = f"{field['label']}: {takes}."
    if field["help"]:
        said += f" {field['help'][0].upper()}{field['help'][1:].rstrip('.')}."
    if field["required"]:
        return f"{said} Needed."
    default = field["default"]
    return f"{said} Default: {'yes' if default is True else default}." if default else said

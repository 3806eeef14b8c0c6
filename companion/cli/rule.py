"""`companion rule`"""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from companion import api
from companion.cli.options import AsJson
from companion.cli.rule_list import list_rules
from companion.errors import BadInput
from companion.files.scenario import load_rules
from companion.files.text import read_text
from companion.game.ruling.reckoning import find_procedure, reckon_chances
from companion.game.values import Json
from companion.rules import names

FROM_A_FILE = "file"
"""`file=PATH` gives the argument `text`, such as a club's table."""


def run(
    game: Annotated[str, typer.Argument(metavar="GAME", help=f"One of {', '.join(names())}.")],
    procedure: Annotated[str | None, typer.Argument(metavar="PROCEDURE", help="Such as fire or melee.")] = None,
    arguments: Annotated[list[str] | None, typer.Argument(metavar="KEY=VALUE", help="Such as range=150.")] = None,
    dice: Annotated[
        str | None, typer.Option(metavar="3,5", help="The faces thrown. Default: the computer throws.")
    ] = None,
    tables: Annotated[Path | None, typer.Option(metavar="FILE", help="A club's own figures.")] = None,
    chances: Annotated[
        bool, typer.Option("--chances", help="Throw nothing, and give the exact chance of each outcome.")
    ] = False,
    as_json: AsJson = False,
    listing: Annotated[
        bool, typer.Option("--list", help="List the game's procedures, or the procedure's arguments.")
    ] = False,
) -> None:
    """Make one ruling, and show its working."""
    if listing:
        list_rules(load_rules(game, tables), procedure, as_json)
        return
    if procedure is None:
        offered = ", ".join(one.name for one in load_rules(game, tables).procedures)
        raise BadInput(f"Name a procedure: {offered}. Add --list to see its arguments.")
    if not arguments:
        form = find_procedure(load_rules(game, tables), procedure).arguments.form()
        if needed := [f"`{field['name']}`" for field in form if field["required"]]:
            raise BadInput(f"That ruling needs {', '.join(needed)}, as key=value. Add --list to see what may be given.")
    args, faces = _pairs(arguments or []), None if dice is None else _faces(dice)
    if chances:
        answer = {"chances": reckon_chances(load_rules(game, tables), procedure, args, faces or ())}
    else:
        answer = api.rule(game, procedure, args, dice=faces, tables=tables)
    if as_json:
        print(json.dumps(answer))
    elif chances:
        _show_chances(answer["chances"])
    else:
        _show(answer)


def _pairs(words: list[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for word in words:
        key, equals, value = (part.strip() for part in word.partition("="))
        if not equals or not key:
            raise BadInput(f"{word[:40]!r} is not an argument. Write each as key=value, with no spaces.")
        if pairs.setdefault(key.lower(), value) != value:
            raise BadInput(f"`{key}` is given twice. Give it once; put a list's items between commas.")
    if FROM_A_FILE in pairs:
        if "text" in pairs:
            raise BadInput(f"Both `{FROM_A_FILE}` and `text` are given. Leave out one.")
        pairs["text"] = read_text(Path(pairs.pop(FROM_A_FILE)))
    return pairs


def _faces(text: str) -> list[int]:
    try:
        return [int(face) for face in text.replace(",", " ").split()]
    except ValueError:
        raise BadInput(f"--dice {text[:40]!r} is not a list of faces. Write it like 3,5.") from None


def _show(ruling: dict[str, Json]) -> None:
    table = Table(box=None, show_header=False)
    for step in ruling["working"]:
        mark = f"{step['mark']} ({step['caveat']})" if step["caveat"] else step["mark"]
        table.add_row(Text(step["label"], "bold"), Text(step["text"]), Text(f"{mark}: {step['source']}", "dim"))
    Console().print(table, Text(ruling["summary"], "bold"))


def _show_chances(chances: dict[str, Json]) -> None:
    console = Console()
    for case in chances["cases"]:
        if case["answer"]:
            console.print(Text(f"If the answer is: {case['answer']}", "bold"))
        table = Table(box=None, show_header=False)
        for one in case["outcomes"]:
            table.add_row(
                Text(one["chance"], justify="right"), Text(f"{one['share']:.1%}", justify="right"), Text(one["text"])
            )
        console.print(table)
        if case["mean"]:
            console.print(Text(f"Mean: {case['mean']['value']:.2f} {case['mean']['of']}", "bold"))
    if chances["remark"]:
        console.print(Text(chances["remark"], "dim"))

"""The `companion` command: one module for each subcommand, whose function `run` is the command."""

import glob
import io
import os
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from companion.errors import CompanionError

COMMANDS = (
    *("demo", "games", "new", "scenarios", "serve", "seats", "rule"),
    *("scan", "dice", "teach", "calibrate"),
    *("digitise", "export", "import"),
    *("print", "flash", "doctor", "install-service", "restore"),
)
_ASKS_FOR_HELP = ("-h", "--help")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name may have letters that this terminal lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    words = _with_a_command(_expanded(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:])
    # The camera multiplies small matrices, and BLAS's threads spin while they wait for each other on a busy machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Only the command that is asked for is imported: `rule` should not wait for OpenCV.
    app = application([name for name in COMMANDS if name == words[0]] or COMMANDS)
    try:
        app(words, prog_name="companion")
    except CompanionError as error:
        sys.stderr.write(f"{error}\n")  # Here `print` may be the submodule.
        sys.exit(2)


def application(commands: Iterable[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": _ASKS_FOR_HELP},
    )
    app.callback()(_companion)
    for name in commands:
        app.command(name)(import_module(f"companion.cli.{name.replace('-', '_')}").run)
    return app


def _expanded(words: list[str]) -> list[str]:
    """Windows' shells leave `*.jpg` to the program. `Path.glob` would refuse a whole path."""
    return [one for word in words for one in ("*" in word and sorted(glob.glob(word))) or [word]]  # noqa: PTH207


def _with_a_command(words: list[str]) -> list[str]:
    """`companion --port 8000` is `companion games --port 8000`, and `companion help scan` asks for help."""
    if not words or (words[0].startswith("-") and words[0] not in (*_ASKS_FOR_HELP, "--version", "--")):
        return ["games", *words]
    return [*words[1:2], "--help"] if words[0] == "help" else words


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version  # It is slow to load.

        typer.echo(f"Kriegsspiel Companion {version('kriegsspiel-companion')}")
        raise typer.Exit


def _companion(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")] = False,
) -> None:
    """An umpire's assistant for historic war games.

    With no command it opens the list of games. To see a game first, run `companion demo`.
    """

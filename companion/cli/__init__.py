"""The `companion` command: one module for each subcommand, whose function `run` is the command."""

import io
import os
import sys
from importlib import import_module

import typer

from companion.errors import CompanionError

COMMANDS = (
    *("demo", "games", "new", "scenarios", "serve", "seats", "rule"),
    *("scan", "dice", "teach", "calibrate"),
    *("digitise", "export", "import"),
    *("print", "flash", "doctor", "install-service", "restore"),
)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name may have letters that this terminal lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(help="An umpire's assistant for historic war games.")(lambda: None)
    words = sys.argv[1:] or ["games"]
    # The camera multiplies small matrices, and BLAS's threads spin while they wait for each other on a busy machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Only the command that is asked for is imported: `rule` should not wait for OpenCV.
    for name in [name for name in COMMANDS if name == words[0]] or COMMANDS:
        app.command(name)(import_module(f"companion.cli.{name.replace('-', '_')}").run)
    try:
        app(words, prog_name="companion")
    except CompanionError as error:
        sys.stderr.write(f"{error}\n")  # Here `print` may be the submodule.
        sys.exit(2)

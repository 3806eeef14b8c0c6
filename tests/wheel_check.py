"""Installs the built wheel, and then the last commit by its git URL, and runs the demos of each: `make wheel-check`."""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from companion import rules
from companion.files.scenario import built_in
from tests.demo_check import check_demo, check_list_of_games

CHECKOUT = Path(__file__).resolve().parents[1]


def built_wheel(scratch):
    # By way of the source distribution, so that nothing which git ignores can find its way into the wheel.
    subprocess.run([sys.executable, "-m", "build", "--quiet", "--outdir", scratch, CHECKOUT], check=True)
    return next(scratch.glob("*.whl"))


def pages():
    committed = subprocess.check_output(
        ["git", "ls-tree", "-r", "--name-only", "HEAD"], cwd=CHECKOUT / "web", text=True
    )
    fetched = (path.relative_to(CHECKOUT / "web").as_posix() for path in (CHECKOUT / "web" / "vendor").rglob("*"))
    return [page for page in (*committed.splitlines(), *fetched) if (CHECKOUT / "web" / page).is_file()]


def check(scratch, name, source, wanted):
    # Both go into one environment in turn, so that the libraries are installed once.
    pip = [scratch / "venv/bin/python", "-m", "pip", "--quiet"]
    subprocess.run([*pip, "install", "--prefer-binary", "--no-compile", source], check=True, cwd=scratch)
    command, folder = [str(scratch / "venv/bin/companion")], scratch / name
    folder.mkdir()
    os.environ["COMPANION_HOME"] = str(folder / "home")
    check_list_of_games(pip[0], folder, built_in())
    for game in rules.names():
        thorough = game == "reisswitz"
        check_demo(command, folder, game, wanted if thorough else (), play=thorough)
        print(f"Installed from the {name}, the demo of {game} runs.", flush=True)
    subprocess.run([*pip, "uninstall", "--yes", "kriegsspiel-companion"], check=True, cwd=scratch)


if __name__ == "__main__":
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as temporary:
        scratch, wanted = Path(temporary), pages()
        venv.create(scratch / "venv", with_pip=True)
        check(scratch, "wheel", built_wheel(scratch), wanted)
        check(scratch, "repository", f"git+{CHECKOUT.as_uri()}", wanted)

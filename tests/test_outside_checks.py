"""The checks that drive the product from outside, through its public interfaces alone."""

import shlex
import subprocess
import sys

import pytest

from tests.served import COMMAND
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared


def check(tool, *args):
    argv = [sys.executable, "-B", SHARED / "tools" / tool, *args, "--command", shlex.join(COMMAND)]
    result = subprocess.run(argv, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(
    "name", ["secrecy", "access", "durability", "table", "dice", "ruling", "pegboard", "sight", "digitise"]
)
def test_the_game_holds(name):
    check("check_game.py", name)


@pytest.mark.parametrize("game", ["reisswitz", "livermore", "totten", "pratt", "hellwig"])
def test_the_worked_examples_hold(game):
    check("check_rules.py", SHARED / "rules" / "examples.json", "--game", game)

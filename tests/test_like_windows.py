"""No call that Windows lacks stops the demo. This is Linux with those calls taken away, and no trial of Windows."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.demo_check import check_demo, check_list_of_games
from tests.served import COMMAND, companion

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it finds open files in /proc")


@pytest.fixture(autouse=True)
def like_windows(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("like_windows")))
    monkeypatch.setenv("PYTHONWARNDEFAULTENCODING", "1")


def run(code, folder):
    code = f"__package__ = __name__ = 'companion'; {code}"
    return subprocess.run([sys.executable, "-c", code], cwd=folder, input="abc", capture_output=True, text=True)


@pytest.mark.parametrize(
    "code",
    [
        "import fcntl",
        "import os; os.getuid()",
        "open('a', 'w')",
        "open('9:30', 'wb')",
        "import os; file = open('a', 'wb'); os.remove(os.path.abspath('a'))",
    ],
)
def test_what_windows_would_refuse_is_refused_here(code, tmp_path):
    assert any(word in run(code, tmp_path).stderr for word in ("Windows", "EncodingWarning"))


def test_a_childs_pipe_is_not_left_where_numpy_would_wait_for_it(tmp_path):
    code = (
        "import os; from companion.host import pipes; pipe = pipes.private_stdin(); print(os.read(0, 9), pipe.read())"
    )
    assert run(code, tmp_path).stdout == "b'' b'abc'\n"


def test_the_demo_plays_a_turn_and_is_exported(tmp_path):
    check_demo(COMMAND, tmp_path, "reisswitz", play=True)


def test_every_command_loads_and_the_list_of_games_is_served(tmp_path):
    assert "install-service" in companion("--help").stdout
    check_list_of_games(sys.executable, tmp_path, ["tutorial"])

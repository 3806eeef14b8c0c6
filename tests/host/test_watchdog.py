import subprocess
import sys

import pytest

from companion.host.eye.watchdog import watchdog

SPELL_S = 0.5
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells what a process has used.")


@pytest.mark.parametrize(
    ("program", "spells", "is_killed"),
    [
        ("while time.monotonic() < start + 1.5: pass", 100, False),
        ("time.sleep(30)", 100, True),
        ("while time.monotonic() < start + 30: pass", 2, True),
    ],
    ids=["slow", "hung", "endless"],
)
def test_only_a_process_that_idles_or_never_ends_is_killed(program, spells, is_killed):
    words = [sys.executable, "-S", "-c", f"import time\nstart = time.monotonic()\n{program}"]
    with subprocess.Popen(words) as process, watchdog(process.pid, SPELL_S, spells, process.kill):
        assert (process.wait() != 0) == is_killed

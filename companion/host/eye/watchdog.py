"""Tells a process that hangs from one that is only slow, by the processor time that it uses."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

_LEAST_BUSY = 0.02
"""The share of a core that counts as work. It is small, since the machine may be busy with much else."""
_USER_AND_SYSTEM_TICKS = slice(11, 13)


@contextmanager
def watchdog(pid: int, spell_s: float, spells: int, give_up: Callable[[], None]) -> Iterator[None]:
    """Gives up after a spell in which the process did no work, or after the last, unless the block has ended."""
    ended = threading.Event()

    def watch() -> None:
        for _ in range(spells):
            before_s = _used_s(pid)
            if ended.wait(spell_s):
                return
            if _used_s(pid) - before_s < _LEAST_BUSY * spell_s:
                break
        give_up()

    threading.Thread(target=watch, name="watchdog", daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def _used_s(pid: int) -> float:
    """Only Linux tells. Elsewhere a process has one spell."""
    if sys.platform != "linux":
        return 0.0
    try:
        fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
    except OSError:
        return 0.0
    return sum(map(int, fields[_USER_AND_SYSTEM_TICKS])) / os.sysconf("SC_CLK_TCK")

"""Calls a function in a child process: no file can then stall or crash a game, and its memory is given back."""

import os
import pickle
import subprocess
import sys
import threading
from importlib import import_module
from typing import Any

from companion.errors import CompanionError, Unavailable
from companion.host.pipes import private_stdout

ANSWER_WITHIN_S = 600
"""Enough for a Raspberry Pi and the largest scan."""
_one_at_a_time = threading.Lock()


def apart(function: str, *arguments: object, reads: str = "picture") -> Any:
    """`function` is `module:name`, so that this process need not load what the module does."""
    command = [sys.executable, "-P", "-m", __name__, function]
    env = dict(os.environ) | {"PYTHONPATH": os.pathsep.join(sys.path)}
    if not _one_at_a_time.acquire(timeout=ANSWER_WITHIN_S):
        raise Unavailable("Other files are still being read. Try again in a minute.")
    try:
        done = subprocess.run(
            command, input=pickle.dumps(arguments), stdout=subprocess.PIPE, env=env, timeout=ANSWER_WITHIN_S, check=True
        )
    except (OSError, subprocess.SubprocessError):
        raise Unavailable(f"The {reads} reader crashed or hung. Try again, with a smaller {reads}.") from None
    finally:
        _one_at_a_time.release()
    answer = pickle.loads(done.stdout)
    if isinstance(answer, CompanionError):
        raise answer
    return answer


def _answer(function: str) -> None:
    with private_stdout() as answers:
        module, _, name = function.partition(":")
        try:
            answer = getattr(import_module(module), name)(*pickle.load(sys.stdin.buffer))
        except CompanionError as error:
            answer = error
        pickle.dump(answer, answers)


if __name__ == "__main__":
    _answer(sys.argv[1])

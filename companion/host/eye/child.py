"""The host's handle on the child process: started when it is needed, and killed if it does not answer.

It is a plain subprocess, because `multiprocessing` would import the host's main module again in the child.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import TypeVar

from companion.errors import CompanionError, Unavailable
from companion.host.eye.messages import ReadCamera, ReadPicture, Request, Setup
from companion.host.eye.watchdog import watchdog

ANSWER_WITHIN_S = 90.0
"""A child that is working on a picture of the table is given this long again, up to `MOST_SPELLS` times in all."""
MOST_SPELLS = 10
END_WITHIN_S = 2.0

# OpenCV and FFmpeg would print a line at each try to reopen a camera, with any password in its URL.
_QUIET = {"OPENCV_LOG_LEVEL": "SILENT", "OPENCV_FFMPEG_LOGLEVEL": "-8"}
# On a busy machine each of the search's many small products would wait, spinning, for BLAS's helper threads.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}

Answer = TypeVar("Answer")


class Child:
    """One thread at a time may `ask`. Any thread may `close`."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.Lock()

    def ask(self, request: Request, kind: type[Answer]) -> Answer:
        process, is_new = self._running()
        spells = MOST_SPELLS if isinstance(request, ReadCamera | ReadPicture) else 1
        try:
            with watchdog(process.pid, ANSWER_WITHIN_S, spells, lambda: _kill(process)):
                answer = _exchange(process, [self._setup, request] if is_new else [request])
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self.stop()
            raise Unavailable(
                "The picture reader crashed or hung, and is being started again. Try once more; "
                "if it happens again, use a smaller picture."
            ) from None
        if isinstance(answer, CompanionError):
            raise answer
        assert isinstance(answer, kind)
        return answer

    def stop(self) -> None:
        """The next request starts another."""
        with self._lock:
            self._end()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._end()

    def _running(self) -> tuple[subprocess.Popen[bytes], bool]:
        with self._lock:
            if self._closed:
                raise Unavailable("The game is being closed. Open it again to read the table.")
            if self._process and self._process.poll() is None:
                return self._process, False
            self._end()
            self._process = _spawn()
            return self._process, True

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            _kill(process)
            # A process caught in a driver may outlast its killing, and its pipes cannot be closed while in use.
            with suppress(subprocess.TimeoutExpired):
                process.wait(END_WITHIN_S)
                for pipe in filter(None, (process.stdin, process.stdout)):
                    with suppress(OSError):
                        pipe.close()


def _spawn() -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "companion.host.eye.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_QUIET | _ONE_THREAD | dict(os.environ) | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,
        )
    except OSError as error:
        raise Unavailable(f"The picture reader cannot start: {error.strerror}. Close other programs.") from None


def _exchange(process: subprocess.Popen[bytes], messages: list[object]) -> object:
    assert process.stdin and process.stdout
    for message in messages:
        pickle.dump(message, process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)


def _kill(process: subprocess.Popen[bytes]) -> None:
    """With its whole group where there are groups, so that no `rpicam-still` is left holding the camera."""
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        elif process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)

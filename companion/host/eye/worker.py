"""The child process: it answers pickled requests from standard input, and ends when that closes."""

import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from typing import Any, BinaryIO

from companion.errors import CompanionError, Unavailable
from companion.host.pipes import private_stdin, private_stdout


def main() -> None:
    answers = private_stdout()
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(private_stdin(), requests), daemon=True).start()
    # Only now, so that a slow import can neither outlive the parent nor print among the answers.
    from companion.host.eye.lookout import Lookout

    lookout = Lookout(requests.get())
    while True:
        answer: object
        try:
            answer = lookout.answer(requests.get())
        except CompanionError as error:
            answer = error
        except Exception as error:
            traceback.print_exc()
            answer = Unavailable(f"Reading the picture failed ({type(error).__name__}). Take another picture.")
        pickle.dump(answer, answers)
        answers.flush()


def _listen(pipe: BinaryIO, requests: queue.SimpleQueue[Any]) -> None:
    """The pipe closes however the parent ends, and this thread sees it even while recognition is busy."""
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        if sys.platform != "win32" and os.getpgrp() == os.getpid():
            os.killpg(0, signal.SIGKILL)
        os._exit(0)


if __name__ == "__main__":
    main()

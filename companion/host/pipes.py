"""A child process's pipes to its parent, taken out of the reach of the libraries that it loads."""

import os
import signal
import sys
from typing import BinaryIO


def private_stdin() -> BinaryIO:
    """On Windows, loading NumPy or SciPy looks at standard input, and hangs while another thread waits to read it."""
    private = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, sys.stdin.fileno())
    os.close(nothing)
    # Ctrl-C reaches every process of a console, and it is for the parent to end this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return private


def private_stdout() -> BinaryIO:
    """Whatever a library prints goes to standard error instead."""
    private = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return private

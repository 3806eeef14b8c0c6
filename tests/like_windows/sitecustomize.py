"""With this folder on PYTHONPATH, the project's code finds only what Windows offers, in child processes too.

Libraries go on seeing the real system, since on Windows they take paths of their own.
"""

import builtins
import errno
import os
import re
import select
import selectors  # noqa: F401 (it takes what it needs of `select` before that is gone)
import sys
import types
import warnings
from contextlib import suppress

POSIX_MODULES = {"fcntl", "grp", "posix", "pty", "pwd", "readline", "resource", "syslog", "termios", "tty"}
POSIX_NAMES = {
    "os": r"fork\w*|killpg|openpty|ttyname|[gs]et(e?[ug]id|pg\w+|sid|groups|priority|loadavg)|nice|uname|f?statvfs|sync"
    r"|fdatasync|[fl]?chown|fchmod|mkfifo|lockf|p(read|write)|wait[34]|sysconf|sched_\w+|posix_\w+|[gs]et_blocking"
    r"|O_(DIRECTORY|NOFOLLOW|NONBLOCK|CLOEXEC|SYNC)",
    "signal": r"SIG(KILL|HUP|USR\d|ALRM|PIPE|CHLD|STOP|CONT|QUIT)|alarm|pause|setitimer|pthread_\w+",
    "socket": r"AF_UNIX|SO_REUSEPORT|MSG_DONTWAIT",
    "time": r"tzset|clock_gettime\w*",
    "sys": r"abiflags",
}
ON_WINDOWS = {("sys", "platform"): "win32", ("os", "name"): "nt"}
real_import, real_rename = builtins.__import__, os.rename


class AsOnWindows(types.ModuleType):
    def __getattr__(self, name):
        if re.fullmatch(POSIX_NAMES[self.__name__], name):
            raise AttributeError(f"Windows has no {self.__name__}.{name}")
        return ON_WINDOWS.get((self.__name__, name)) or getattr(sys.modules[self.__name__], name)


def windows_import(name, globals=None, locals=None, fromlist=(), level=0):
    module = real_import(name, globals, locals, fromlist, level)
    if str((globals or {}).get("__package__")).partition(".")[0] != "companion":
        return module
    if name in POSIX_MODULES:
        raise ModuleNotFoundError(f"Windows has no module {name}")
    return AsOnWindows(name) if name in POSIX_NAMES else module


def rename(source, target, **more):
    if os.path.lexists(target):
        raise FileExistsError(errno.EEXIST, "Windows renames nothing onto a name that is taken", target)
    real_rename(source, target, **more)


def open_files():
    for descriptor in os.listdir("/proc/self/fd"):  # noqa: PTH208
        with suppress(OSError):
            yield os.readlink(f"/proc/self/fd/{descriptor}")  # noqa: PTH115


def audit(event, arguments):
    if event not in ("open", "os.mkdir", "os.remove", "os.rename"):
        return
    paths = [os.fsdecode(one) for one in arguments[: 1 + (event == "os.rename")] if not isinstance(one, int)]
    for path in paths:
        if re.search(r'[:*?"<>|]', path):
            raise OSError(errno.EINVAL, "Windows allows no such name", path)
        if event in ("os.remove", "os.rename") and any(f"{one}/".startswith(f"{path}/") for one in open_files()):
            raise PermissionError(errno.EACCES, "Windows moves and deletes nothing that is open", path)


builtins.__import__, os.rename = windows_import, rename
del select.poll
sys.addaudithook(audit)
warnings.filterwarnings("error", category=EncodingWarning, module="companion")

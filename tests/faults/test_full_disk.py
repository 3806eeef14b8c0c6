import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from companion.errors import Unavailable
from companion.host.opening import open_session
from companion.store.note_photos import keep_photo
from companion.store.recovery.auto_backup import AutoBackups
from tests.faults.evening import do, records
from tests.served import COMMAND, Served

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's prlimit and namespaces.")


def refuses_and_recovers(served, fill, free):
    served.do("red", type="note", text="Before.")
    fill()
    for n in range(100):
        before, note = served.get("red"), {"type": "note", "text": f"{n} {'x' * 3000}", "id": str(n)}
        status, body = served.ask("red", "/api/commands", note)
        if status != 200:
            break
    assert (status, b"Free some disk space" in body, served.get("red")) == (503, True, before)
    free()
    served.do("red", **note)
    served.do("red", **note)
    assert [one["text"].split()[0] for one in served.get("red")["reports"]] == ["Before.", *map(str, range(n + 1))]


@linux_only
def test_with_no_space_left_a_command_is_refused_and_works_once_there_is_room(folder, tmp_path):
    """The server has a small disk of its own, which needs no root where users may make namespaces."""
    (disk := tmp_path / "disk").mkdir()
    mount = ["unshare", "-Urm", "sh", "-c", f'mount -t tmpfs -o size=12m none "{disk}" && "$@"', "sh"]
    if not shutil.which("unshare") or subprocess.run([*mount, "true"], capture_output=True, check=False).returncode:
        pytest.skip("Users may not mount a disk of their own here.")
    onto_it = ["sh", "-c", f'cp -r "{folder.path}"/. "{disk}" && exec "$@"', "sh"]
    mount[-2] = mount[-2].replace('"$@"', 'exec "$@"')
    with Served(disk, command=[*mount, *onto_it, *COMMAND]) as served:
        filler = Path(f"/proc/{served.process.pid}/root{disk}/filler")

        def fill():
            with suppress(OSError), filler.open("wb", buffering=0) as file:
                while file.write(bytes(4096)):
                    pass

        refuses_and_recovers(served, fill, filler.unlink)


@linux_only
def test_a_write_that_is_cut_short_leaves_a_log_that_opens_whole(folder):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    with Served(folder.path) as served:

        def limit(most_bytes):
            return lambda: prlimit(served.process.pid, RLIMIT_FSIZE, (most_bytes, RLIM_INFINITY))

        refuses_and_recovers(served, limit(100_001), limit(RLIM_INFINITY))
        before = served.get("red")
        limit(Path(f"{folder.log_path}-wal").stat().st_size + 5000)()
        assert served.ask("red", "/api/commands", {"type": "note", "text": "y" * 3000})[0] == 503
        served.kill()
        served.start()
        assert (served.get("red"), served.get("umpire").get("warning")) == (before, None)


def test_backups_and_photos_leave_the_last_space_to_the_game(folder, tmp_path, monkeypatch, caplog):
    usage = shutil.disk_usage(folder.path)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage._replace(free=5_000_000))
    with open_session(folder) as session:
        do(session, "umpire", type="advance", turns=1)
    with pytest.raises(Unavailable, match="nearly full"):
        keep_photo(folder, (tmp_path / "in/maps/new.png").read_bytes())
    assert (len(records(folder)), AutoBackups(folder).exist) == (2, False)
    assert caplog.text.count("automatic backup could not be written: The disk is nearly full") == 1

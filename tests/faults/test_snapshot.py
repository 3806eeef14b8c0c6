import pickle
import shutil

import pytest

from companion.errors import Refused
from companion.host.opening import open_session
from companion.store.folder import GameFolder
from companion.store.log import Log
from companion.store.recovery import safekeeping, snapshot
from companion.store.recovery.snapshot import snapshot_path
from tests.faults.evening import FIRE, do, play_turns, replayed_whole, views
from tests.tabletop import square


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    monkeypatch.setattr(safekeeping, "EVENTS_WORTH_A_LAST_SNAPSHOT", 1)


def replayed_on_opening(folder):
    read, records = [], Log.records
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Log, "records", lambda log, after: (read.append(one) or one for one in records(log, after)))
        with open_session(folder) as session:
            state = session.state
    assert state == replayed_whole(folder)
    return len(read)


def test_a_game_opened_from_its_snapshot_undoes_to_the_start_as_a_replayed_one_does(folder, tmp_path):
    with open_session(folder) as session:
        do(session, "umpire", **FIRE, dice=[3])
        do(session, "umpire", type="draw", kind="wood", points=square(300, 300, 9)["geometry"]["coordinates"][0])
        do(session, "red", type="dispatch", kind="order", unit="r1", text="Stand.")
    play_turns(folder, 3)
    twin = GameFolder(shutil.copytree(folder.path, tmp_path / "twin", ignore=shutil.ignore_patterns(".snapshot")))
    assert replayed_on_opening(folder) == 0
    with open_session(folder) as quick, open_session(twin) as slow:
        for _ in range(8):
            for session in (quick, slow):
                do(session, "umpire", type="undo")
            assert (views(quick), quick.state) == (views(slow), slow.state)
        with pytest.raises(Refused, match="nothing to undo"):
            do(quick, "umpire", type="undo")


def test_only_the_records_after_the_snapshot_are_replayed(folder):
    play_turns(folder, 2)
    older = snapshot_path(folder).read_bytes()
    play_turns(folder, 1)
    snapshot_path(folder).write_bytes(older)
    assert replayed_on_opening(folder) == 3


@pytest.mark.parametrize("why", ["torn", "another machine's", "another release's"])
def test_a_snapshot_that_is_not_this_machines_own_is_never_unpickled(folder, why, tmp_path, monkeypatch):
    play_turns(folder, 2)
    if why == "torn":
        snapshot_path(folder).write_bytes(snapshot_path(folder).read_bytes()[:-9])
    elif why == "another machine's":
        monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "elsewhere"))
    else:
        monkeypatch.setattr(snapshot, "_release", lambda: b"later")
    monkeypatch.setattr(pickle, "loads", lambda data: pytest.fail("It was unpickled."))
    assert replayed_on_opening(folder) == 7


def test_a_snapshot_of_another_course_of_the_game_is_passed_over(folder, tmp_path):
    twin = GameFolder(shutil.copytree(folder.path, tmp_path / "twin"))
    play_turns(folder, 1)
    with open_session(twin) as session:
        do(session, "umpire", type="advance", turns=5)
    shutil.copyfile(snapshot_path(twin), snapshot_path(folder))
    assert replayed_on_opening(folder) == 4

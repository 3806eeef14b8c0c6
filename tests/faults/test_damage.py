import os
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion import api
from companion.errors import CompanionError
from companion.game.proposing.readings import Throw
from companion.host.opening import open_session
from companion.store.folder import GameFolder
from companion.store.home import new_folder, owner_token
from companion.store.recovery.auto_backup import AutoBackups
from tests.faults.evening import do, play_turns, records, rounds, views
from tests.served import Served, companion, wait_for


def change(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def scribble(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


DAMAGES = {
    "emptied": lambda path: path.write_bytes(b""),
    "deleted": Path.unlink,
    "overwritten": lambda path: path.write_bytes(b"not a database" * 999),
    "cut in half": lambda path: os.truncate(path, path.stat().st_size // 2),
    "a page of zeros": lambda path: scribble(path, path.stat().st_size - 8192, bytes(4096)),
    "a record spoilt": lambda path: change(path, b'"x_mm":122.0', b'"x_mm":1\xff2.0'),
    "a figure changed": lambda path: change(path, b'"x_mm":122.0', b'"x_mm":322.0'),
}


def play_on_with_no_backup(folder, play):
    """As if the power had gone before the backups were next written."""
    older = {copy: copy.read_bytes() for copy in AutoBackups(folder).copies}
    play()
    for copy, content in older.items():
        copy.write_bytes(content)


def tokens_of(folder):
    with closing(folder.open_log()) as log:
        return log.tokens()


def reopened(folder):
    with open_session(folder) as session:
        return session.warning, session.state.world.clock.turn


@pytest.mark.parametrize("how", DAMAGES)
def test_a_damaged_log_is_restored_with_its_seats_and_is_kept_as_found(folder, how):
    before, seats = play_turns(folder, 6), tokens_of(folder)
    DAMAGES[how](folder.log_path)
    found = folder.log_path.read_bytes() if how != "deleted" else None
    with open_session(folder) as session:
        do(session, "red", type="note", text="Sent again.", id="note 6")
        after = views(session)
    told = after["umpire"]["warning"]
    assert "was damaged" in told and "turn 7" in told and "No turn and no command is lost" in told
    assert (after["umpire"]["reports"][-1]["text"], after["umpire"]["units"]) == (told, before["umpire"]["units"])
    assert (after["red"], after["blue"], tokens_of(folder)) == (before["red"], before["blue"], seats)
    assert found is None or (folder.path / "damaged-1/as-found.sqlite").read_bytes() == found
    assert reopened(folder) == (None, 7)


def test_the_turns_that_no_backup_holds_are_named(folder):
    play_turns(folder, 2)
    play_on_with_no_backup(folder, lambda: play_turns(folder, 3))
    folder.log_path.write_bytes(b"")
    told, turn = reopened(folder)
    assert (turn, "Lost: the last 9 commands, of turns 3 to 6." in told) == (3, True)
    assert reopened(folder) == (None, 3)


def test_a_torn_log_opens_at_its_last_whole_record(folder):
    play_turns(folder, 1)
    play_on_with_no_backup(folder, lambda: play_turns(folder, 9))
    whole = records(folder)
    os.truncate(folder.log_path, folder.log_path.stat().st_size - 10_000)
    told, _ = reopened(folder)
    kept = records(folder)[:-1]
    assert len(whole) / 2 < len(kept) < len(whole) and kept == whole[: len(kept)]
    assert f"the last {len(whole) - len(kept)} commands" in told


def test_a_torn_write_ahead_file_does_not_lose_commands_in_silence(folder, tmp_path):
    with open_session(folder) as session:
        for n in range(5):
            do(session, "red", type="note", text=str(n))
        backups = AutoBackups(folder)
        wait_for(lambda: backups.copies[1].exists() and backups.reached().seq == 6)
        cut = GameFolder(shutil.copytree(folder.path, tmp_path / "cut", ignore=shutil.ignore_patterns("*-shm")))
    os.truncate(f"{cut.log_path}-wal", 20_000)
    assert "its end is missing" in reopened(cut)[0]
    assert (cut.path / "damaged-1/as-found.sqlite-wal").stat().st_size == 20_000


def test_damage_anywhere_in_the_log_or_a_backup_never_changes_the_game(folder, tmp_path):
    chance = random.Random(1824)
    play_turns(folder, 6)
    whole = records(folder)
    for n in range(rounds(quickly=10)):
        copy = GameFolder(shutil.copytree(folder.path, tmp_path / f"copy-{n}"))
        for path in (copy.log_path, chance.choice(AutoBackups(copy).copies))[: 1 + n % 2]:
            at = chance.randrange(path.stat().st_size)
            scribble(path, at, chance.choice([bytes, chance.randbytes])(chance.choice([8, 100, 512, 4096])))
        reopened(copy)
        assert records(copy)[: len(whole)] == whole
        shutil.rmtree(copy.path)


def test_a_spoilt_backup_is_made_again_and_is_not_believed(folder):
    play_turns(folder, 3)
    whole, (first, second) = records(folder), AutoBackups(folder).copies
    change(first, b'"x_mm":122.0', b'"x_mm":322.0')
    assert reopened(folder) == (None, 4)
    second.unlink()
    folder.log_path.write_bytes(b"")
    reopened(folder)
    assert records(folder)[:-1] == whole


def test_where_the_files_differ_a_restore_believes_the_two_that_agree(folder):
    play_turns(folder, 3)
    whole = records(folder)
    change(AutoBackups(folder).copies[0], b'"x_mm":121.0', b'"x_mm":321.0')
    DAMAGES["a record spoilt"](folder.log_path)
    reopened(folder)
    assert records(folder)[:-1] == whole


def test_a_restore_counts_no_roll_twice_and_gives_no_link_back(folder):
    throw = Throw(device="tray", number=1, values=(4,), answers=None)
    with open_session(folder) as session:
        session.take_throw(throw)
        do(session, "umpire", type="revoke-seat", seat="blue")
        tokens = session.tokens
    folder.log_path.write_bytes(b"")
    with open_session(folder) as session:
        session.take_throw(throw)
        assert (len(session.state.rolls), session.tokens) == (1, tokens) and "blue" not in tokens


def test_with_no_backup_a_log_that_cannot_be_read_is_left_alone(folder):
    folder.log_path.write_bytes(b"not a database" * 999)
    with pytest.raises(CompanionError, match=r"No automatic backup .* from a copy"):
        reopened(folder)
    assert folder.log_path.read_bytes() == b"not a database" * 999


def test_a_later_releases_record_is_not_cut_off_as_damage(folder):
    play_turns(folder, 2)
    for path in (folder.log_path, *AutoBackups(folder).copies):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE records SET json = json_set(json, '$.later', 1) WHERE seq = 3")
    with pytest.raises(CompanionError, match="Upgrade"):
        reopened(folder)
    assert not list(folder.path.glob("damaged-*"))


def test_another_games_log_is_not_replaced_by_this_ones_backup(folder, tmp_path):
    play_turns(folder, 2)
    api.new_game(tmp_path / "in/scenario.toml", tmp_path / "other")
    shutil.copyfile(tmp_path / "other/game.sqlite", folder.log_path)
    assert reopened(folder) == (None, 1)
    folder.log_path.write_bytes(b"")
    assert reopened(folder)[1] == 1


def test_the_command_line_and_the_list_of_games_lead_to_the_cure(folder):
    play_turns(folder, 2)
    listed = GameFolder(shutil.copytree(folder.path, new_folder("listed").path))
    for one in (folder, listed):
        DAMAGES["cut in half"](one.log_path)
    refused = companion("seats", "--data", folder.path)
    assert (refused.returncode, f'companion serve --data "{folder.path}"' in refused.stderr) == (2, True)
    with Served(folder.path) as served:
        assert "No turn and no command is lost" in served.get("umpire")["warning"]
        served.seats["owner"] = {"token": owner_token()}
        [entry] = served.get("owner", "/api/home/games")["games"]
        assert entry["restorable"] and "damaged" in entry["problem"]
        assert served.ask("owner", "/api/home/games/listed-1/open", b"")[0] == 200
        assert served.get("umpire")["turn"] == 3

import io
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from companion import api
from companion.errors import BadInput, Unavailable
from companion.store import unzip
from companion.store.backup import CHUNK_BYTES, backup
from companion.store.home import home_path, new_folder, owner_token
from companion.store.restore import restore


@pytest.fixture
def game():
    folder = new_folder("Übung")
    api.new_game("the-narrows", folder.path)
    return folder


def write(name, data=b"x"):
    path = home_path() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def made():
    return io.BytesIO(b"".join(backup()))


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data


def everything():
    return sorted(path.relative_to(home_path()).as_posix() for path in home_path().rglob("*") if path.is_file())


def test_a_backup_holds_the_four_shelves_and_nothing_of_this_machine():
    kept = ["games/a/map.original", "kits/tin/kit.toml", "lenses/wide.toml", "maps/ligny/map.jpg"]
    for name in [*kept, "devices.toml", "games/a/server.lock", "games/a/server.address", "kits/.draft/kit.toml"]:
        write(name)
    owner_token()
    assert sorted(zipfile.ZipFile(made()).namelist()) == kept


def test_a_large_file_goes_out_in_pieces():
    write("maps/scan.tif", bytes(20 * CHUNK_BYTES))
    assert max(map(len, backup())) < 2 * CHUNK_BYTES


def test_what_is_still_in_the_write_ahead_log_is_backed_up(game, tmp_path):
    with closing(sqlite3.connect(game.log_path)) as live:
        live.execute("INSERT INTO throws VALUES ('tray', 7, 1)")
        live.commit()
        copy = zipfile.ZipFile(made()).extract("games/übung-1/game.sqlite", tmp_path / "out")
    with closing(sqlite3.connect(copy)) as log:
        assert log.execute("SELECT number FROM throws").fetchall() == [(7,)]


def test_a_damaged_log_is_backed_up_as_it_was_found():
    write("games/torn/game.sqlite", b"not a database" * 100)
    assert zipfile.ZipFile(made()).read("games/torn/game.sqlite") == b"not a database" * 100


def test_a_link_back_to_its_own_folder_is_not_followed():
    (write("kits/tin/kit.toml").parent / "loop").symlink_to(home_path() / "kits")
    assert zipfile.ZipFile(made()).namelist() == ["kits/tin/kit.toml"]


def test_restoring_twice_adds_everything_once(game):
    write("lenses/wide.toml")
    saved, before = made(), everything()
    shutil.rmtree(home_path())
    assert restore(saved).added == ["games/übung-1", "lenses/wide.toml"]
    again = restore(saved)
    assert (again.added, again.already_there) == ([], ["games/übung-1", "lenses/wide.toml"])
    assert everything() == before
    assert game.log_path.stat().st_mode & 0o077 == 0


def test_what_has_changed_since_is_kept_and_the_old_one_is_put_beside_it(game):
    lens = write("lenses/wide.toml", b"old")
    saved = made()
    lens.write_bytes(b"new")
    with closing(sqlite3.connect(game.log_path)) as log, log:
        log.execute("INSERT INTO throws VALUES ('tray', 7, 1)")
    assert restore(saved).added == ["games/übung-1-restored-1", "lenses/wide-restored-1.toml"]
    assert (lens.read_bytes(), lens.with_name("wide-restored-1.toml").read_bytes()) == (b"new", b"old")
    assert restore(saved).added == []


@pytest.mark.parametrize(
    "name", ["backup/kits/zinn-ü/kit.toml", "kits\\zinn-ü\\kit.toml", "./kits/zinn-u\u0308/kit.toml"]
)
def test_a_backup_that_was_unpacked_and_zipped_again_is_restored(name):
    restore(zipped({name: "x", "__MACOSX/kits/._tin": "", "kits/.DS_Store": "", "kits/": ""}))
    assert everything() == ["kits/zinn-ü/kit.toml"]


def test_a_name_in_utf8_that_is_not_marked_so_keeps_its_letters():
    restore(io.BytesIO(zipped({"maps/XXbung.jpg": "x"}).getvalue().replace(b"XX", "ü".encode())))
    assert everything() == ["maps/übung.jpg"]


def test_a_zip_cannot_set_the_owners_key_or_approve_devices():
    restore(zipped({"owner.token": "mine", "devices.toml": "", "maps/a.jpg": "x"}))
    assert everything() == ["maps/a.jpg"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no zip"),
        (zipped({"maps/a.jpg": "x" * 99}).getvalue()[:-30], "cut short"),
        (zipped({"maps/a": "a", "maps/b": "b"}).getvalue().replace(b"maps/bK", b"maps/bL"), "damaged"),
        (zipped({"maps/a": "a", "maps/a/b": "b"}).getvalue(), "damaged"),
        (zipped({"maps/a": "a", "maps/a/b/c": "b"}).getvalue(), "damaged"),
        (zipped({"holiday.jpg": "x"}).getvalue(), "holds no games"),
        (zipped({"maps/a.jpg": "x", "maps/../owner.token": "x"}).getvalue(), "unsafe name"),
    ],
    ids=range(7),
)
def test_a_bad_zip_is_refused_and_adds_nothing(data, cause):
    with pytest.raises(BadInput, match=cause):
        restore(io.BytesIO(data))
    assert everything() == []


def test_a_zip_that_would_fill_the_disk_is_refused(monkeypatch):
    monkeypatch.setattr(unzip, "SPARE_BYTES", 10**18)
    with pytest.raises(Unavailable, match="Make room"):
        restore(zipped({"maps/a.jpg": "x"}))

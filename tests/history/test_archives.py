"""Archives and branches: new games made of old ones."""

import io
import json
from contextlib import closing
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from companion import rules
from companion.errors import BadInput, Refused, Unavailable
from companion.history import importing
from companion.history.branching import branch
from companion.history.importing import import_archive
from companion.history.past import Past
from companion.store import home, unzip
from companion.store.folder import GameFolder
from tests.history.played import at_random, exported, readable, reopened, stored, views
from tests.tabletop import Tabletop, unit

every_game = pytest.mark.parametrize("name", rules.names())


def log_of(folder):
    with closing(folder.open_log()) as log:
        return log.setup(), list(log.records()), log.tokens()


@pytest.fixture
def folder(tmp_path):
    table = Tabletop([unit("r1", "red", 100, 300), unit("b1", "blue", 700, 300)])
    table.do("umpire", type="advance", turns=1)
    table.place("r1", 120, 300)
    return stored(table, tmp_path / "game")


def repacked(folder, changes, top=""):
    """The game's archive with some entries replaced, or with None taken out."""
    archive, file = ZipFile(io.BytesIO(exported(folder, "archive"))), io.BytesIO()
    entries = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(file, "w", ZIP_DEFLATED) as changed:
        for name, data in (entries | {name: change(entries.get(name)) for name, change in changes.items()}).items():
            if data is not None:
                changed.writestr(top + name, data)
    return file


@every_game
def test_an_archive_restores_every_record_with_new_tokens(name, tmp_path):
    folder = stored(at_random(name, 0)[0], tmp_path / "game")
    archive = exported(folder, "archive")
    *game, tokens = log_of(folder)
    *again, new_tokens = log_of(import_archive(io.BytesIO(archive), GameFolder(tmp_path / "elsewhere")))
    assert again == game and set(new_tokens) == set(tokens) and not set(new_tokens.values()) & set(tokens.values())
    assert not any(token in readable("archive", archive) for token in tokens.values())


@every_game
def test_a_seats_archive_becomes_a_game_of_what_she_saw(name, tmp_path):
    folder = stored(at_random(name, 1)[0], tmp_path / "game")
    made = import_archive(io.BytesIO(exported(folder, "archive", "red")), GameFolder(tmp_path / "hers"))

    def places(entry):
        return {one["id"]: (one["x_mm"], one["y_mm"]) for one in entry["units"] + entry["sightings"]}

    before, after = (Past.of(one, "red").record["turns"] for one in (folder, made))
    assert places(after[-1]) == places(before[-1])
    assert [one for turn in after for one in turn["reports"]] == [one for turn in before for one in turn["reports"]]
    with reopened(made) as table:
        table.do("umpire", type="advance", turns=1)
        assert set(table.state.seats) == {"umpire", "red"}


def test_an_archive_takes_the_games_files_and_no_others(folder, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    for name in ("notes/a.jpg", "digitising/originals/Größe.jpg", "pictures/1.jpg", "seats.json"):
        (folder.path / name).parent.mkdir(parents=True, exist_ok=True)
        (folder.path / name).write_text(name)
    (folder.path / "notes" / "link.jpg").symlink_to(tmp_path / "private.txt")
    made = import_archive(repacked(folder, {"server.address": lambda _: "x"}, top="zipped again/"))

    def files(one):
        return {path.relative_to(one.path).as_posix() for path in one.path.rglob("*") if path.is_file()}

    assert files(made) == files(folder) - {"seats.json", "notes/link.jpg"} and home.games() == [made]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"../escaped.txt": lambda _: "x"}, "unsafe name"),
        ({"notes\\..\\..\\escaped.txt": lambda _: "x"}, "unsafe name"),
        ({"archive.json": lambda _: None}, "no game's archive"),
        ({"archive.json": lambda old: json.dumps(json.loads(old) | {"log_version": 99})}, "later release"),
        ({"archive.json": lambda _: "[" * 5000}, "damaged"),
        ({"log.jsonl": lambda old: old[:-20]}, "damaged"),
        ({"log.jsonl": lambda _: ""}, "damaged"),
        ({"log.jsonl": lambda _: None}, "missing"),
        ({"log.jsonl": lambda old: b"".join(old.splitlines(True)[::2])}, "lacks its record 2"),
        ({"log.jsonl": lambda old: old.replace(b'"seat":"red"', b'"seat":"green"')}, "damaged"),
        ({"setup.json": lambda old: old.replace(b'"reisswitz"', b'"chess"')}, "chess"),
        ({"setup.json": lambda old: old.replace(b'"width_mm":841.0', b'"width_mm":0')}, "no size"),
        ({"map.page.jpg": lambda _: "<script>"}, "map"),
        ({"game-kit/kit.toml": lambda old: old.replace(b"face-1.png", b"../map.original")}, "outside"),
        ({"notes/zeros": lambda _: bytes(3_000_000)}, "would unpack"),
    ],
)
def test_a_bad_archive_is_refused_and_leaves_nothing(folder, tmp_path, monkeypatch, changes, words):
    monkeypatch.setattr(unzip, "FREELY_UNPACKED_BYTES", 1_000_000)
    monkeypatch.setattr(unzip, "MOST_SWELLING", 20)
    with pytest.raises(BadInput, match=words):
        import_archive(repacked(folder, changes), GameFolder(tmp_path / "made"))
    assert not (tmp_path / "made").exists() and not list(tmp_path.rglob("escaped.txt"))


def test_a_child_process_makes_the_same_game_and_gives_the_same_refusal(folder, monkeypatch):
    monkeypatch.setattr(importing, "chronicle", None)  # This process plays nothing through.
    assert log_of(import_archive(repacked(folder, {}), in_a_child=True))[:2] == log_of(folder)[:2]
    with pytest.raises(BadInput, match="damaged"):
        import_archive(repacked(folder, {"log.jsonl": lambda old: old[:-20]}), in_a_child=True)
    assert len(home.games()) == 1


def test_a_home_that_cannot_be_written_in_is_said_plainly(folder):
    home.home_path().mkdir(exist_ok=True)
    (home.home_path() / "games").write_text("A file, where the folder should be.")
    with pytest.raises(Unavailable, match="cannot be written"):
        import_archive(repacked(folder, {}))


def test_importing_overwrites_no_game(folder):
    before = log_of(folder)
    with pytest.raises(BadInput, match="already holds a game"):
        import_archive(io.BytesIO(exported(folder, "archive")), folder)
    assert log_of(folder) == before


@every_game
def test_a_branch_is_the_game_as_that_turn_stood_and_plays_on(name, tmp_path):
    folder = stored(at_random(name, 0)[0], tmp_path / "game")
    before, turns = log_of(folder), Past.of(folder).record["turns"]
    turn = turns[(len(turns) - 1) // 2]
    made = branch(folder, turn["turn"])
    last = Past.of(made).record["turns"][-1]
    assert (last["turn"], last["units"], last["rulings"]) == (turn["turn"], turn["units"], turn["rulings"])
    assert log_of(folder) == before and not set(log_of(made)[2].values()) & set(before[2].values())
    with reopened(made) as table:
        table.do("red", type="note", text="Again.")
        assert views(table)["red"]["reports"][-1]["text"] == "Again."


def test_a_branch_may_start_from_the_opening_but_not_from_a_turn_never_played(folder):
    folder.replay_opened_path.write_text('{"umpire": 3}')
    made = branch(folder, 0)
    assert [one["turn"] for one in Past.of(made).record["turns"]] == [1] and not made.replay_opened_path.exists()
    with pytest.raises(Refused, match="from 0 to 2"):
        branch(folder, 3)
    assert home.games() == [made]

import hashlib
import math
import shutil
import signal
import subprocess
from contextlib import closing

import av
import cv2
import pytest
from PIL import Image
from shapely import Point, Polygon

from companion.game.truth.sources import digitised, pictures_of, source_of
from companion.game.truth.state import blank, replayed
from companion.store.folder import GameFolder
from tests.digitising.past_game import NAMES, RED, TURNS, companion, exported, photograph, terms
from tests.served import COMMAND, Served
from tests.vision.tables import HEIGHT_MM, KIT, SCAN_PX_PER_MM, WIDTH_MM, at, saved, table_of


@pytest.fixture(scope="module")
def past(tmp_path_factory):
    return photograph(tmp_path_factory.getbasetemp())


@pytest.fixture(scope="module")
def made(past, tmp_path_factory):
    """The game, made of the photos with a spoilt one and a stranger among them, and what the command said."""
    scan, photos = past
    folder = tmp_path_factory.mktemp("made")
    (folder / "torn.jpg").write_bytes((photos / NAMES[0]).read_bytes()[:9000])
    Image.effect_noise((640, 480), 60).save(folder / "supper.png")
    (folder / "log.csv").write_text("turn,dice,note\n2,3 5,Red fires\n", "utf-8")
    sources = photos, folder / "torn.jpg", folder / "supper.png"
    done = companion("digitise", *sources, *terms(scan), "--log", folder / "log.csv", "--data", folder / "game")
    assert done.returncode == 0, done.stderr
    return folder / "game", done.stdout


def worlds(data):
    with closing(GameFolder(data).open_log()) as log:
        state = blank(GameFolder(data).game(log))
        return [(state := replayed(state, [record])).world for record in log.records()]


def misses_mm(data, turns=TURNS):
    """For each true position, how far off the nearest unit of its side is."""
    for world, blocks in zip(worlds(data), turns, strict=True):
        assert len(world.on_map()) == len(blocks)
        for piece, place in blocks:
            own = [one.place for one in world.on_map() if piece.startswith(one.side)]
            yield min(math.dist(one.xy, place.xy) for one in own)


def test_each_photo_is_a_turn_and_each_unit_keeps_its_id(made):
    assert max(misses_mm(made[0])) < 2
    pieces = [{one.id: one.piece for one in world.on_map()} for world in worlds(made[0])]
    assert pieces[0] == pieces[1] and pieces[2].items() < pieces[1].items()


def test_an_unreadable_picture_is_skipped_with_its_reason(made):
    assert "torn.jpg: it is truncated or damaged" in made[1]
    assert "Skipped supper.png. The map was not found" in made[1]


def test_the_export_says_where_each_position_came_from(made, past):
    for turn, name in zip(exported(made[0])["turns"], NAMES, strict=True):
        sha256 = hashlib.sha256((past[1] / name).read_bytes()).hexdigest()
        assert {(one["provenance"]["sha256"], one["provenance"]["mark"]) for one in turn["units"]} == {(sha256, "seen")}


def test_originals_are_unchanged_and_published_pictures_are_the_map_alone(made, past):
    kept = [path.read_bytes() for path in (made[0] / "digitising" / "originals").iterdir()]
    for world, name in zip(worlds(made[0]), NAMES, strict=True):
        assert (past[1] / name).read_bytes() in kept
        with Image.open(past[1] / name) as original, Image.open(made[0] / pictures_of(world)[0].file) as published:
            assert original.getexif() and not published.getexif()
            assert published.width / published.height == pytest.approx(WIDTH_MM / HEIGHT_MM, abs=0.01)


def test_play_goes_on_with_the_written_log_and_is_never_overwritten(made, tmp_path):
    data = shutil.copytree(made[0], tmp_path / "game")
    with Served(data) as server:
        view = server.get("umpire")
        assert (view["turn"], view["chores"], view["rolls"][0]["values"]) == (3, [], [3, 5])
        assert [one["text"] for one in view["reports"]] == ["Rolled 3, 5. Red fires"]
        red = server.ask("red", "/api/view")[1]
        assert b"red-1" in red and not any(word in red for word in (b"blue", b"sha256", b"Rolled"))
        server.do("umpire", type="place", unit="red-1", x_mm=20, y_mm=20)
    refused = companion("digitise", "--name", "Another", "--data", data)
    assert refused.returncode == 2 and "Play has gone on" in refused.stderr
    world = worlds(data)[-1]
    assert source_of(world, world.unit("red-1")) is None and source_of(world, world.unit("red-2"))


def test_it_goes_on_from_where_it_was_killed(past, tmp_path):
    argv = ["digitise", *(past[1] / name for name in NAMES[:2]), *terms(past[0]), "--data", tmp_path / "game"]
    with subprocess.Popen([*COMMAND, *map(str, argv)], stdout=subprocess.PIPE, text=True) as first:
        next(line for line in first.stdout if line.startswith("Reading the pictures: 50%"))
        first.send_signal(signal.SIGKILL)
    read = {path: path.stat().st_mtime_ns for path in (tmp_path / "game" / "digitising" / "read").glob("[!.]*.json")}
    assert len(read) >= 2 and not (tmp_path / "game" / "game.sqlite").exists()
    assert companion(*argv).returncode == 0
    assert {path: path.stat().st_mtime_ns for path in read} == read
    assert max(misses_mm(tmp_path / "game", TURNS[:2])) < 2


def test_with_no_scan_whatever_is_on_ground_never_seen_bare_is_doubtful(past, tmp_path):
    """Two blocks never move. A third is only print, on the middle line where that ground's outlines are cut."""
    scan, printed = cv2.imread(str(past[0])), at(WIDTH_MM / 2, 60)
    width, depth = (round(mm * SCAN_PX_PER_MM) for mm in KIT.pieces[RED].footprint_mm)
    left, top = round(printed.x_mm * SCAN_PX_PER_MM - width / 2), round(printed.y_mm * SCAN_PX_PER_MM - depth / 2)
    scan[top : top + depth, left : left + width] = cv2.resize(cv2.imread(str(KIT.faces[RED])), (width, depth))
    table = table_of(saved(scan, tmp_path / "map.png"))
    photos = [saved(table.frame(blocks), tmp_path / f"{n}.jpg") for n, blocks in enumerate(TURNS[:2])]
    done = companion("digitise", *photos, *terms(past[0])[2:], "--data", tmp_path / "game")
    assert done.returncode == 0, done.stderr
    turns = [[*blocks, (RED, printed)] for blocks in TURNS[:2]]
    assert max(misses_mm(tmp_path / "game", turns)) < 3
    for world, blocks in zip(worlds(tmp_path / "game"), turns, strict=True):
        never_bare = [Polygon(one) for one in digitised(world).never_bare]
        marked = [any(one.distance(Point(place.xy)) < 2 for one in never_bare) for _, place in blocks]
        units = [min(world.on_map(), key=lambda one: one.place.distance_mm(place)) for _, place in blocks]
        assert marked == [bool(source_of(world, one).doubt) for one in units] == [False, True, False, True, True]


def test_with_no_width_a_kit_is_still_found_and_positions_are_shares(past, tmp_path):
    argv = past[1] / NAMES[0], "--map", past[0], "--kit", "prussian", "--data", tmp_path / "game"
    assert "positions are shares of the map" in companion("digitise", *argv).stdout
    shares = sorted(one["x_share"] for one in exported(tmp_path / "game")["turns"][0]["units"])
    assert shares == pytest.approx([place.x_mm / WIDTH_MM for _, place in TURNS[0]], abs=0.005)


def test_a_video_gives_a_turn_for_each_rest(past, tmp_path):
    table, path = table_of(past[0]), tmp_path / "game.mp4"
    with av.open(path, "w") as file:
        stream = file.add_stream("mpeg4", rate=10, width=1280, height=900, bit_rate=4_000_000)
        for blocks in TURNS[1:]:
            still = table.frame(blocks)
            for n in range(20):
                frame = still.copy()
                frame[: 500 * (n < 6), 150 * n : 150 * n + 300] = (120, 150, 200)
                file.mux(stream.encode(av.VideoFrame.from_ndarray(frame, "bgr24")))
        file.mux(stream.encode())
    done = companion("digitise", path, *terms(past[0]), "--data", tmp_path / "game")
    assert done.returncode == 0, done.stderr
    assert max(misses_mm(tmp_path / "game", TURNS[1:])) < 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "nothing to digitise"),
        (["nowhere"], "There is no nowhere"),
        (["empty"], "no pictures in empty"),
        (["words.jpg"], "No picture could be read"),
        (["words.jpg", "--map-width-mm", "8"], "width_mm"),
        (["words.jpg", "--map", "words.jpg"], "it is not a picture"),
    ],
)
def test_bad_input_gets_one_plain_message(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "words.jpg").write_text("Not a picture.", "utf-8")
    done = companion("digitise", *arguments, "--data", "game")
    assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1

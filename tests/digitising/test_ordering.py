from datetime import datetime, timedelta

import pytest
from PIL import ExifTags, Image

from companion.files.capture import natural, taken_at
from companion.host.digitising.edits import Mark, Move
from companion.host.digitising.ordering import arranged
from companion.host.digitising.sources import source_files
from companion.host.digitising.times import turn_minutes
from companion.store.album import Album, Picture

NOON = datetime(2019, 5, 4, 12)


def album(seconds_by_name):
    pictures = [
        Picture(id=f"{n:x}", name=name, sha256="", file="originals/a", taken=s if s is None else NOON + timedelta(0, s))
        for n, (name, s) in enumerate(seconds_by_name.items())
    ]
    return Album(pictures=arranged(pictures))


def turns(made):
    return ["".join(one.name for one in moment if not one.dropped) for moment in made.moments]


def test_names_are_in_the_order_that_people_mean():
    names = ["IMG_9.jpg", "img_10.JPG", "Turn 2.jpg", "Turn 2b.jpg", "turn-10.jpg", "Turn 10 (1).jpg"]
    assert sorted(names[3:] + names[2::-1], key=natural) == names


@pytest.mark.parametrize(
    ("seconds", "expected"),
    [
        ({"a": 600, "b": 0, "c": 300}, ["b", "c", "a"]),
        ({"a": 0, "b": 8, "c": 20, "d": 400, "e": 410}, ["abc", "de"]),
        ({"c": None, "a": None, "b": None}, ["a", "b", "c"]),
        ({"a": 600, "b": None, "c": 0}, ["c", "a", "b"]),
        ({"b": 0, "a": 0, "c": 0}, ["a", "b", "c"]),
        ({f"{n}": 10 * n for n in range(20)}, [f"{n}" for n in range(20)]),
    ],
    ids=["by time", "walks round the table", "by name", "one has no time", "a stopped clock", "a time-lapse"],
)
def test_pictures_fall_into_turns(seconds, expected):
    assert turns(album(seconds)) == expected


def test_moving_or_dropping_the_first_of_a_turn_leaves_the_rest_a_turn_of_their_own():
    made = album({"a": 0, "b": 400, "c": 410, "d": 900})
    assert turns(Move(edit="move", picture="1", to=3).made(made)) == ["a", "c", "d", "b"]
    assert turns(Mark(edit="mark", picture="1", dropped=True).made(made)) == ["a", "c", "d"]


@pytest.mark.parametrize("suffix", ["jpg", "heic", "png", "webp"])
@pytest.mark.parametrize(("stamp", "taken"), [("2019:05:04 12:00:00", NOON), ("0000:00:00 00:00:00", None)])
def test_the_capture_time_is_read(tmp_path, suffix, stamp, taken):
    exif = Image.Exif()
    exif[ExifTags.Base.DateTime] = "2024:01:01 00:00:00"
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = stamp
    Image.new("RGB", (64, 64)).save(tmp_path / f"a.{suffix}", exif=exif.tobytes())
    assert taken_at(tmp_path / f"a.{suffix}") == taken


def test_a_folder_gives_its_pictures_without_the_litter_beside_them(tmp_path):
    for name in ("day 1/a.jpg", "day 1/._a.jpg", "day 1/Thumbs.db", "day 2/a.jpg", "day 2/small/a.jpg", "map.jpg"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [one.name for one in source_files([tmp_path], [tmp_path / "map.jpg"])] == ["day 1/a.jpg", "day 2/a.jpg"]


@pytest.mark.parametrize(
    ("stated", "minutes"),
    [
        ([None, None], [480, 482]),
        ([None, 420, None, 422, None], [418, 420, 421, 422, 424]),
        ([1430, None, 10], [1430, 1440, 1450]),
    ],
    ids=["none given", "some given", "past midnight"],
)
def test_turns_are_timed_round_those_that_she_has_timed(stated, minutes):
    assert turn_minutes(stated, 2) == minutes

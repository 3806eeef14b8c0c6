"""The six formats, and the command that writes them."""

import csv
import io
import json
import re

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from pydantic_core import to_jsonable_python

from companion.errors import BadInput
from companion.game.field.geometry import Place
from companion.game.truth import events as e
from companion.game.truth.sources import DIGITISED, PICTURES, SOURCE, Digitised, Source, SourcePicture
from companion.game.viewing.setup_view import setup_view
from companion.history.exports import FORMATS, save
from companion.history.picture import picture_of
from tests.history.played import SCHEMA, exported, pdf_text, readable, stored
from tests.tabletop import Tabletop, unit

FORMULAS = ("=1+1", "+1", "-2+3", "@SUM(A1)", "x;=1+1")
NAMES = ("第一大隊", "Гвардия", "الكتيبة الأولى", "Łódź Größe")
MARKUP = "</script><script>alert(1)</script><!--"
HASH = "ab" * 32


def named(names, tmp_path):
    units = [unit(f"r{n}", "red", 100 + 60 * n, 300) | {"name": name} for n, name in enumerate(names)]
    table = Tabletop([*units, unit("b1", "blue", 800, 550)], name=names[0])
    table.do("red", type="note", text=" ".join(names), to=["umpire"])
    return stored(table, tmp_path / "game")


def rows(data, **dialect):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), **dialect))


def test_no_cell_is_a_formula_whatever_the_spreadsheet_parts_cells_by(tmp_path):
    data = exported(named(FORMULAS, tmp_path), "csv")
    assert [one["name"] for one in rows(data)][:5] == ["'=1+1", "'+1", "'-2+3", "'@SUM(A1)", "x;'=1+1"]
    assert rows(data)[0]["x_mm"] == "100.0"
    for delimiter in ",;\t":
        cells = (cell for row in csv.reader(data.decode().splitlines(), delimiter=delimiter) for cell in row)
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def test_geojson_names_its_measure_and_its_troops(tmp_path):
    found = json.loads(exported(named(NAMES, tmp_path), "geojson"))
    assert (found["type"], found["units"]) == ("FeatureCollection", "mm") and "not longitude" in found["positions"]
    first = found["features"][0]
    assert first["geometry"] == {"type": "Point", "coordinates": [100, 300]}
    assert (first["properties"]["name"], first["properties"]["turn"]) == (NAMES[0], 1)


def test_markup_in_a_name_or_a_note_cannot_leave_the_pages_data(tmp_path):
    page = exported(named([MARKUP], tmp_path), "html").decode()
    assert "<script>alert" not in page and "<!--" not in page
    data = json.loads(re.search(r'id="replay">(.*?)</script>', page)[1])
    assert data["record"]["turns"][0]["reports"][0]["text"] == MARKUP
    assert not re.findall(r'(?:src|href)="(?!data:)|url\((?!"data:|#)|@import', page)


def test_the_report_has_a_map_with_both_sides_and_names_in_any_script(tmp_path):
    data = exported(named(NAMES, tmp_path), "pdf")
    assert all(name in pdf_text(data) for name in NAMES if not name.startswith("ال")) and "?" not in pdf_text(data)
    pdf = pypdfium2.PdfDocument(data)
    pixels = np.concatenate([np.array(page.render(2).to_pil().convert("RGB")).reshape(-1, 3) for page in pdf]).astype(
        int
    )
    pdf.close()
    for colour in ((0xB0, 0x2E, 0x23), (0x24, 0x51, 0x9B), (0xE8, 0xDC, 0xC0)):
        assert (abs(pixels - colour).sum(1) < 12).sum() > 50


def test_a_long_word_is_set_whole(tmp_path):
    table = Tabletop([unit("r1", "red", 100, 300)])
    table.do("umpire", type="note", text="W" * 3000)
    assert pdf_text(exported(stored(table, tmp_path / "game"), "pdf")).count("W") >= 3000


@pytest.fixture
def digitised(tmp_path):
    table = Tabletop([unit("r1", "red", 420.5, 297)], rules="free")
    place = Place(x_mm=420.5, y_mm=297, facing_deg=90)
    source = Source(
        turn=1, place=place, picture="IMG_7.JPG", sha256=HASH, confidence=0.5, mark="carried over", link="guessed"
    )
    picture = SourcePicture(name="IMG_7.JPG", sha256=HASH, taken=None, file="pictures/7.jpg")
    stranger = picture.but(file="../outside.jpg")
    facts = {
        DIGITISED: Digitised(
            width_known=False, scale_known=False, map_pieced=True, never_bare=(((1, 1), (9, 1), (9, 9)),)
        ).plain(),
        PICTURES: {"turn": 1, "pictures": [picture.plain(), stranger.plain()]},
    }
    [first] = table.log.records()
    marks = e.AttributesSet(unit="r1", attrs={SOURCE: source.plain()}), e.AttributesSet(unit=None, attrs=facts)
    folder = stored(table, tmp_path / "game", [first.but(events=(*first.events, *marks))])
    folder.pictures_path.mkdir()
    for path in (folder.pictures_path / "7.jpg", tmp_path / "outside.jpg"):
        Image.new("RGB", (84, 59)).save(path)
    return folder


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_keeps_a_digitised_positions_marks_and_a_seats_has_none(digitised, name):
    whole, hers = (readable(name, exported(digitised, name, seat)) for seat in (None, "red"))
    for mark in ("IMG_7.JPG", HASH, "carried over", "guessed"):
        assert mark in whole and mark not in hers
    assert name == "archive" or ("x_share" if name == "csv" else "shares of the map") in whole
    assert "7.jpg" not in hers


def test_with_no_width_positions_are_shares(digitised):
    record = json.loads(exported(digitised, "json"))
    SCHEMA.validate(record)
    assert record["map"]["scale"] is None and record["turns"][0]["units"][0]["x_share"] == 0.5
    assert json.loads(exported(digitised, "geojson"))["features"][0]["geometry"]["coordinates"] == [0.5, 0.5]
    assert json.loads(exported(digitised, "json", "red"))["map"]["never_bare"] == []


def test_a_page_takes_no_picture_from_outside_the_game(digitised):
    data = json.loads(re.search(r'id="replay">(.*?)</script>', exported(digitised, "html").decode())[1])
    assert list(data["pictures"]) == ["pictures/7.jpg"]


def test_a_bad_request_leaves_the_game_and_an_older_file_alone(tmp_path):
    folder, out = named(NAMES, tmp_path), tmp_path / "out.json"
    out.write_text("older")
    log = folder.log_path.read_bytes()
    for name, seat, path, words in (
        ("jsno", None, out, "did you mean `json`"),
        ("json", "green", out, "no seat"),
        ("json", None, folder.log_path, "part of the game"),
        ("json", None, tmp_path, "is a folder"),
    ):
        with pytest.raises(BadInput, match=words):
            save(folder, name, seat, path)
    assert (out.read_text(), folder.log_path.read_bytes()) == ("older", log)


def test_her_picture_has_her_troops_solid_and_the_remembered_enemy_hollow(tmp_path):
    table = Tabletop([unit("r1", "red", 100, 300), unit("b1", "blue", 140, 300)])
    table.place("b1", 800, 300)
    view, setup = table.view("red"), to_jsonable_python(setup_view(table.game, table.state, table.game.seats["red"]))
    picture = Image.open(io.BytesIO(picture_of(view, setup, stored(table, tmp_path / "game").page_map())))
    px_per_mm = picture.width / 841

    def about(x_mm, reach_mm):
        x, y, reach = x_mm * px_per_mm, picture.height - 294 * px_per_mm, reach_mm * px_per_mm
        return np.array(picture.crop((x - reach, y - reach, x + reach, y + reach))).reshape(-1, 3).astype(int)

    def blue(pixels):
        return (pixels[:, 2] > pixels[:, 0] + 30).any()

    assert np.median(about(100, 3)[:, 1]) < 100
    assert about(140, 1.5).min() > 200 and blue(about(140, 12)) and not blue(about(800, 20))

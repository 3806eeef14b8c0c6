import json
from collections import Counter

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

from companion.errors import BadInput
from companion.files.kit import built_in_kits, find_kit, read_kit
from companion.files.pictures import read_face
from companion.game.proposing.markers import POINTERS
from tests.printing.paper import PX_PER_MM, blots_mm, grey, printed, rendered, sized, words

LIKE = 20


def own_kit(folder, name="block", size_mm=(20, 10, 5), face=None, kind="infantry"):
    (face or Image.new("RGB", (40, 20), "red")).save(folder / "face.png")
    name = json.dumps(name, ensure_ascii=False)
    piece = f'name = {name}\nside = "red"\nkind = "{kind}"\nsize_mm = {list(size_mm)}\nface = "face.png"'
    (folder / "kit.toml").write_text(f"name = {name}\n[[piece]]\n{piece}\n", encoding="utf-8")
    return folder


def on_white(face):
    share = face[..., 3:] / 255
    return (face[..., :3] * share + 255 * (1 - share)).astype(np.uint8)


def fills_its_blot(face):
    """Whether its colour is of one piece and reaches every edge, unlike that of a grey wagon."""
    return len(sized(blots_mm(np.ptp(face, axis=2) > 12), *(np.array(face.shape[1::-1]) / PX_PER_MM))) == 1


def times_printed(picture, face, size_mm):
    """At its true size, to the third of a millimetre."""
    shrink = 3 / PX_PER_MM
    page = cv2.GaussianBlur(cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA), (3, 3), 0)
    small = cv2.resize(face, [round(3 * side) for side in size_mm], interpolation=cv2.INTER_AREA)
    inner = cv2.GaussianBlur(small, (3, 3), 0)[1:-1, 1:-1]
    apart = np.sqrt(np.abs(cv2.matchTemplate(page, inner, cv2.TM_SQDIFF)) / inner.size)
    return len(blots_mm(cv2.dilate((apart < LIKE).astype(np.uint8), np.ones((9, 9), np.uint8))))


def painted_mm(picture):
    return blots_mm(np.ptp(picture, axis=2) > 40)


@pytest.mark.parametrize("name", built_in_kits())
def test_every_face_is_printed_at_its_size_in_its_colours_with_its_front_up(tmp_path, name):
    kit, found = read_kit(find_kit(name)), Counter()
    faces = {piece.name: on_white(read_face(kit.faces[piece.name])) for piece in kit.pieces.values()}
    solid = {key for key, face in faces.items() if fills_its_blot(face) and kit.pieces[key].kind not in POINTERS}
    for picture in map(rendered, printed(tmp_path, "kit", name, copies=3)):
        blots, likest = blots_mm(np.ptp(picture, axis=2) > 12), {}
        for piece in kit.pieces.values():
            for left, top, width, height in (sized(blots, *piece.footprint_mm) * PX_PER_MM).round().astype(int):
                face = cv2.resize(faces[piece.name], (width, height), interpolation=cv2.INTER_AREA)
                apart = cv2.absdiff(picture[top : top + height, left : left + width], face).mean()
                # Faces that differ by one stroke are all near enough, so the nearest counts.
                likest[left, top] = min(likest.get((left, top), (15, "")), (apart, piece.name))
        found.update(piece for _, piece in likest.values() if piece in solid)
        for piece in (one for one in kit.pieces.values() if one.name not in solid):
            found[piece.name] += times_printed(picture, faces[piece.name], piece.footprint_mm)
    assert found == dict.fromkeys(kit.pieces, 3)


def test_a_white_marker_has_its_own_outline_to_cut_along(tmp_path):
    face = Image.new("RGBA", (100, 300), (0, 0, 0, 0))
    ImageDraw.Draw(face).polygon([(50, 0), (99, 299), (0, 299)], "white")
    [page] = printed(tmp_path, "kit", own_kit(tmp_path, "arrow", (10, 30, 1), face, "arrow"), copies=1)
    ink = grey(page) < 200
    [(left, top, width, height)] = (sized(blots_mm(ink), 10.15, 30.15) * PX_PER_MM).round().astype(int)
    spans = [np.ptp(np.flatnonzero(ink[top + round(height * down), left : left + width])) for down in (0.25, 0.75)]
    assert spans == pytest.approx([25, 75], abs=3)
    assert "mm marker" in words(page)


def test_copies_run_on_over_pages_and_none_is_lost(tmp_path):
    pages = printed(tmp_path, "kit", own_kit(tmp_path), copies=200)
    assert len(pages) == 2
    assert sum(len(sized(painted_mm(rendered(page)), 20, 10)) for page in pages) == 200


def test_a_piece_wider_than_the_page_is_turned_and_never_shrunk(tmp_path):
    [page] = printed(tmp_path, "kit", own_kit(tmp_path, size_mm=(200, 10, 1)), copies=1)
    assert len(sized(painted_mm(rendered(page)), 10, 200)) == 1
    assert "front to the left" in words(page)


@pytest.mark.parametrize(("size_mm", "said"), [((300, 200, 5), "too large for a page"), ((150, 200, 5), "200 pages")])
def test_too_much_is_refused(tmp_path, size_mm, said):
    with pytest.raises(BadInput, match=said):
        printed(tmp_path, "kit", own_kit(tmp_path, size_mm=size_mm), copies=500)


@pytest.mark.parametrize("name", ["Jäger", ") Tj ET 0 0 999 999 re f (", "<b>&amp;</b> \\051 %"])
def test_a_name_is_printed_as_it_is_written(tmp_path, name):
    pdf = printed(tmp_path, "kit", own_kit(tmp_path, name))
    assert f"1. {name}: 20 × 10 × 5 mm" in words(pdf[0])
    assert pdf.get_metadata_value("Title") == f"Kit: {name}"


@pytest.mark.parametrize("name", ["Гусары", "歩兵", "مشاة", "रेजिमेंट", "🐎", "a\0\n\u202eb", "W" * 100])
def test_a_name_in_any_script_leaves_the_sheet_usable(tmp_path, capsys, name):
    [page] = printed(tmp_path, "kit", own_kit(tmp_path, name), copies=2)
    assert len(sized(painted_mm(rendered(page)), 20, 10)) == 2
    assert "20 × 10 × 5 mm block" in words(page)
    assert ("?" in words(page)) == ("no font" in capsys.readouterr().out)


def test_a_built_in_scenarios_name_prints_its_kit(tmp_path):
    assert "red-long-arrow" in " ".join(
        page.get_textpage().get_text_bounded() for page in printed(tmp_path, "kit", "the-rear-guard")
    )

import numpy as np

from companion.vision import labels
from companion.vision.labels import Label, draw_labels

GREY, WHITE = 150, (255, 255, 255)


def block(text, left, top):
    return Label(text, np.array([[0, 0], [20, 0], [20, 40], [0, 40]], float) + np.array([left, top]), WHITE)


def test_names_in_a_crowd_hide_no_block_and_no_other_name():
    picture = np.full((400, 500, 3), GREY, np.uint8)
    draw_labels(picture, [block(f"piece number {n}", 150 + 22 * n, 180) for n in range(6)], 12)
    plates = picture[..., 0] == GREY // 3
    assert plates.any() and not plates[180:220, 150:280].any()
    assert picture.min() == GREY // 3  # A plate on a plate would be darker still.


def test_like_blocks_that_stand_together_share_one_name(monkeypatch):
    written = []
    monkeypatch.setattr(labels.cv2, "putText", lambda _, text, *__: written.append(text))
    line = [block("foot", 100 + 22 * n, 100) for n in range(4)]
    draw_labels(np.zeros((400, 500, 3), np.uint8), [*line, block("guns", 188, 100), block("foot", 400, 300)], 12)
    assert written == ["4 x foot", "guns", "foot"]


def test_no_labels_or_no_room_leave_the_picture_as_it_was():
    picture = np.full((30, 30, 3), GREY, np.uint8)
    for given in ([], [block("a name far wider than the picture", 0, 0)]):
        draw_labels(picture, given, 12)
    assert (picture == GREY).all()

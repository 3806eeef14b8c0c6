"""Simulated tables for the camera's tests: a small map, so that a frame is read quickly."""

from itertools import pairwise

import cv2
import numpy as np

from companion.files.kit import find_kit, read_kit
from companion.files.pictures import read_picture
from companion.game.field.geometry import Place
from companion.resources import SCENARIOS
from companion.sim.table import SimulatedTable

KIT = read_kit(find_kit("prussian"))
WIDTH_MM, HEIGHT_MM, SCAN_PX_PER_MM = 420, 300, 3
FRAME_PX = 1280, 900
WALNUT_BGR = (52, 84, 128)


def at(x_mm, y_mm, facing_deg=90):
    return Place(x_mm=x_mm, y_mm=y_mm, facing_deg=facing_deg)


def printed_map():
    whole = read_picture(SCENARIOS / "the-crossing" / "map.jpg")
    return cv2.resize(whole, (WIDTH_MM * SCAN_PX_PER_MM, HEIGHT_MM * SCAN_PX_PER_MM), interpolation=cv2.INTER_AREA)


def saved(picture, path):
    cv2.imwrite(str(path), picture)
    return path


def table_of(map_path, width_mm=WIDTH_MM, seed=0):
    return SimulatedTable(map_path, width_mm, KIT, seed, FRAME_PX)


class Sheets:
    """A map cut at some seams. Each sheet, row by row, is moved by millimetres right and down, and degrees."""

    def __init__(self, down_mm, across_mm, moves, size_mm=(WIDTH_MM, HEIGHT_MM)):
        xs, ys = [0, *down_mm, size_mm[0]], [0, *across_mm, size_mm[1]]
        boxes = [(left, top, right, bottom) for top, bottom in pairwise(ys) for left, right in pairwise(xs)]
        self._sheets = list(zip(boxes, moves, strict=True))

    def picture(self, whole):
        laid = np.full_like(whole, WALNUT_BGR)
        for box, move in self._sheets:
            left, top, right, bottom = (round(mm * SCAN_PX_PER_MM) for mm in box)
            on_sheet = np.zeros(whole.shape[:2], np.uint8)
            on_sheet[top:bottom, left:right] = 1
            motion = self._motion(box, move) * (1, 1, SCAN_PX_PER_MM)
            moved, on_sheet = (cv2.warpAffine(picture, motion, whole.shape[1::-1]) for picture in (whole, on_sheet))
            cv2.copyTo(moved, on_sheet, laid)
        return laid

    def on_table(self, place):
        box, move = next((b, m) for b, m in self._sheets if b[0] <= place.x_mm < b[2] and b[1] <= place.y_mm < b[3])
        return at(*self._motion(box, move) @ (*place.xy, 1), place.facing_deg + move[2])

    @staticmethod
    def _motion(box, move):
        motion = cv2.getRotationMatrix2D(((box[0] + box[2]) / 2, (box[1] + box[3]) / 2), -move[2], 1)
        motion[:, 2] += move[:2]
        return motion

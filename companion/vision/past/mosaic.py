"""A map pieced together from photographs of a game, where there is no scan."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.errors import BadInput
from companion.files.kit import Kit
from companion.files.pictures import read_picture
from companion.vision.finding.faces import load_faces
from companion.vision.past.barest import Stack
from companion.vision.past.draft import cut_out, make_draft
from companion.vision.past.joining import View, join
from companion.vision.past.layers import Layer, lay
from companion.vision.past.standing import bold_patches, ground_under, pieces_in, without_patches
from companion.vision.placing.landmarks import find_landmarks
from companion.vision.placing.sheet import Sheet, check_side
from companion.vision.raster import PX_PER_MM, Array
from companion.vision.reader import check_frame
from companion.vision.teach.rectangle import Corners

MOST_PHOTOS = 24
_MOST_LAYER_PIXELS = 100_000_000
_VIEW_PX = 1000
_FEWEST_LANDMARKS = 50
_CLEAR_EVIDENCE, _SOME_EVIDENCE = 3.0, 0.5
"""A house that was wiped off the map would be read as a block ever after. So a weak find is only marked."""
_HATCH_BGR, _HATCH_PX = (160, 0, 160), 8
_NO_PART = "It has no part in common with the other photographs."
_T = TypeVar("_T")


@dataclass(frozen=True)
class PiecedMap:
    pixels: NDArray[np.uint8]
    never_bare: NDArray[np.bool_]
    """Ground that no photograph shows, or that a piece may cover in all that do."""
    left_out: dict[Path, str]
    edges_found: bool
    """If not, the picture is of all that the photographs show, table included, and the width is taken as its own."""

    def marked(self) -> NDArray[np.uint8]:
        """For people to look at: the ground that was never seen bare is hatched."""
        rows, columns = np.ogrid[: self.pixels.shape[0], : self.pixels.shape[1]]
        marked = self.pixels.copy()
        marked[self.never_bare & ((rows + columns) % _HATCH_PX < 2)] = _HATCH_BGR
        return marked


def piece_together(
    photos: Sequence[Path],
    width_mm: float,
    kit: Kit | None = None,
    progress: Callable[[float], None] | None = None,
    marked: tuple[Path, Corners] | None = None,
) -> PiecedMap:
    """Without the kit, a piece that never moves is marked but stays in the picture, and so cannot be read.

    `marked` is a photograph with the map's corners in it, for when they are not found.
    """
    check_side(width_mm, "wide")
    tell = progress or (lambda _: None)
    left_out: dict[Path, str] = {}
    photos = list(dict.fromkeys([marked[0], *photos] if marked else photos))
    group, links = join(_views(photos, left_out, tell))
    left_out |= {path: _NO_PART for path in _some(photos, MOST_PHOTOS) if path not in left_out}
    width_px = round(width_mm * PX_PER_MM)
    if not marked:
        draft = make_draft(group, links, width_px)
    elif cornered := next((view for view in group if view.path == marked[0]), None):
        draft = cut_out(group, cornered, marked[1], width_px)
    else:
        raise BadInput(f"The corners were marked on {marked[0].name}, which does not join the rest. Mark another.")
    sheet = Sheet.of_picture(draft.picture, width_mm)
    layers = []
    views = _some(list(group), max(4, _MOST_LAYER_PIXELS // sheet.on_paper.size))
    for view in group:
        del left_out[view.path]
    for number, view in enumerate(views):
        tell(0.25 + 0.25 * number / len(views))
        if layer := lay(view, draft.to_shares[view], sheet):
            layers.append(layer)
        else:
            left_out[view.path] = "Its print does not agree with that of the other photographs."
    if not layers:
        raise BadInput("The photographs show too little print to make a map of. Give a picture of the map.")
    stack, paper = Stack(layers, sheet.grid), sheet.grid.window(sheet.paper)
    picture, unknown = stack.composite()
    if kit:
        picture, unknown = _cleared(stack, layers, picture[paper], width_mm, kit, tell)
    else:
        unknown[paper] |= bold_patches(picture[paper])
    tell(1)
    return PiecedMap(np.ascontiguousarray(picture[paper]), unknown[paper], left_out, draft.edges_found)


def _views(photos: Sequence[Path], left_out: dict[Path, str], tell: Callable[[float], None]) -> list[View]:
    views, chosen = [], _some(photos, MOST_PHOTOS)
    for number, path in enumerate(chosen):
        tell(0.1 * number / len(chosen))
        try:
            check_frame(small := read_picture(path, _VIEW_PX))
        except BadInput as error:
            left_out[path] = str(error)
            continue
        if (
            len((landmarks := find_landmarks(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), _VIEW_PX)).points)
            >= _FEWEST_LANDMARKS
        ):
            views.append(View(path, small, landmarks))
    if not views:
        raise BadInput("No photograph shows print to make a map of. Give a picture of the map, or other photographs.")
    return views


def _cleared(
    stack: Stack, layers: Sequence[Layer], picture: Array, width_mm: float, kit: Kit, tell: Callable[[float], None]
) -> tuple[Array, Array]:
    plain, found = Sheet.of_picture(without_patches(picture), width_mm), []
    for number, finds in enumerate(pieces_in(layers, plain, load_faces(kit))):
        tell(0.5 + 0.45 * number / len(layers))
        found.append(finds)
    picture, unknown = stack.composite(ground_under(found, _CLEAR_EVIDENCE, stack, plain))
    return picture, unknown | stack.always_under(ground_under(found, _SOME_EVIDENCE, stack, plain))


def _some(things: Sequence[_T], most: int) -> list[_T]:
    """Evenly spread, from the first to the last."""
    return [things[number] for number in np.linspace(0, len(things) - 1, min(most, len(things))).round().astype(int)]

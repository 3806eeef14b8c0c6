"""One frame of a video for each time that the table comes to rest."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.errors import BadInput
from companion.vision.past.change import Change
from companion.vision.past.glimpse import Glimpse
from companion.vision.past.stills import Pace, stills
from companion.vision.past.video import Sample, describe_video, samples

LONGEST_CLIP_S = 120
_OF_A_CLIP = Pace(step_s=0.2, widest_step_s=0.2, shortest_rest_s=0.35)
_OF_A_GAME = Pace(step_s=0.5, widest_step_s=1.1, shortest_rest_s=0.75)
_COMPARING_PX = 960


@dataclass(frozen=True)
class Rest:
    at_s: float
    frame: NDArray[np.uint8]


def rests(path: Path, after_s: float | None = None, progress: Callable[[float], None] | None = None) -> Iterator[Rest]:
    """To resume, give the time of the last rest that was kept. A damaged video gives what it can, and then its error.

    Each rest is held back until the next, which may show the same table without the arm that lay over it.
    """
    pace = _OF_A_CLIP if describe_video(path).length_s <= LONGEST_CLIP_S else _OF_A_GAME
    tell, damage = progress or (lambda _: None), list[BadInput]()

    def watch() -> Iterator[Sample]:
        try:
            for sample in _ahead(samples(path, after_s or 0, pace.step_s, pace.widest_step_s)):
                tell(sample.share)
                yield sample
        except BadInput as error:
            damage.append(error)

    watched = watch()
    given = None if after_s is None else next(watched, None)
    shown = given and Glimpse(given.picture(_COMPARING_PX))
    held: Sample | None = None
    for still in stills(watched, pace):
        if (glimpse := Glimpse(still.picture(_COMPARING_PX))).is_blank:
            continue
        change = shown and Change(shown, glimpse, search=True)
        if not change or change.is_more_than_cover:
            if held:
                yield Rest(held.at_s, held.picture())
            held, shown = still, glimpse
        elif change.uncovers:
            held, shown = held and still, glimpse
    if held:
        yield Rest(held.at_s, held.picture())
    if damage:
        raise damage[0]
    tell(1)


def _ahead(coming: Iterator[Sample]) -> Iterator[Sample]:
    """The next sample is decoded while this one is looked at. FFmpeg's own threads run only a frame or two ahead."""
    with ThreadPoolExecutor(1) as decoder:
        following = decoder.submit(next, coming, None)
        while sample := following.result():
            following = decoder.submit(next, coming, None)
            yield sample

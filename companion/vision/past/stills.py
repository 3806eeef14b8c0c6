"""The moments of a video at which nothing moves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from companion.vision.past.change import Change
from companion.vision.past.glimpse import Glimpse
from companion.vision.past.video import Sample

_WATCHING_PX = 640
_LONGEST_GAP_S = 1.2
_MOST_TWINKLE = 0.006
"""The share of a picture that a glint, or a caption that comes and goes, may take up."""


@dataclass(frozen=True)
class Pace:
    step_s: float
    widest_step_s: float
    shortest_rest_s: float


@dataclass
class _Run:
    """Like samples. Each is compared with the first, so that a creep adds up."""

    first: Glimpse
    from_s: float
    until_s: float
    sharpest: Sample
    sharpness: float
    ends_in_a_stir: bool = True

    @property
    def length_s(self) -> float:
        return self.until_s - self.from_s


def stills(watched: Iterable[Sample], pace: Pace) -> Iterator[Sample]:
    """The sharpest of each run that is long enough; and of a lull that has no such run, since something twinkles."""
    longest: _Run | None = None
    lull_from_s = 0.0
    for run in _runs(watched, pace):
        lull_from_s = lull_from_s if longest else run.from_s
        longest = longest if longest and longest.length_s > run.length_s else run
        if run.length_s >= pace.shortest_rest_s:
            yield run.sharpest
        if run.ends_in_a_stir:
            if longest.length_s < pace.shortest_rest_s <= run.until_s - lull_from_s:
                yield longest.sharpest
            longest = None


def _runs(watched: Iterable[Sample], pace: Pace) -> Iterator[_Run]:
    """The table may have rested before the video began and after it ended, so two like samples are enough there."""
    run: _Run | None = None
    allowance_s = pace.shortest_rest_s - pace.step_s / 2
    for sample in watched:
        glimpse = Glimpse(sample.picture(_WATCHING_PX))
        if run and not (changed := Change(run.first, glimpse).share):
            run.until_s = sample.at_s
            if (sharpness := glimpse.sharpness) > run.sharpness:
                run.sharpest, run.sharpness = sample, sharpness
            continue
        if run:
            # A slide show has one frame for each picture, which stands until the next.
            run.until_s = max(run.until_s, sample.at_s - _LONGEST_GAP_S)
            run.ends_in_a_stir = changed > _MOST_TWINKLE
            yield run
        run = _Run(glimpse, sample.at_s - (0 if run else allowance_s), sample.at_s, sample, glimpse.sharpness)
    if run:
        run.until_s += max(allowance_s, run.sharpest.lasts_s)
        yield run

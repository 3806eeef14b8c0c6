"""Find the pieces in a scene: search, fit, learn the paint, look again, and choose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.vision.finding.choice import LEAST_EVIDENCE, Find, choose, choose_quickly
from companion.vision.finding.evidence import evidence
from companion.vision.finding.faces import Face
from companion.vision.finding.fitting import Fit, Trials, tried
from companion.vision.finding.neighbours import neighbours
from companion.vision.finding.palette import Palette
from companion.vision.finding.search import Search
from companion.vision.finding.sieve import Sieve
from companion.vision.finding.sliding import look_alikes, slide
from companion.vision.preparing.scene import Scene
from companion.vision.raster import Array

_STRONG_EVIDENCE = 9.0
"""Above this, only a look-alike in the same place can be the better reading."""

_MOST_ROUNDS = 4
"""Of looking beside the pieces that the last round settled."""


@dataclass(frozen=True)
class Leads:
    """What is known before the search."""

    hints: Mapping[Face, Sequence[Array]]
    """Poses that deserve a fit, whatever the search says."""
    kept: Sequence[Find] = ()
    """Finds of the last frame that still stand. The palette is then already that frame's."""
    changed: Array | None = None
    """A mask of the only ground that needs searching."""


def find_pieces(scene: Scene, palette: Palette, leads: Leads) -> tuple[list[Find], Palette]:
    scene, palette, trials = gather_trials(scene, palette, leads)
    fits = palette.fits(scene, trials.where(trials.scores > LEAST_EVIDENCE))
    return [*leads.kept, *choose(fits, [find.fit for find in leads.kept])], palette


def gather_trials(scene: Scene, palette: Palette, leads: Leads) -> tuple[Scene, Palette, Trials]:
    """Every pose that may be a piece, with its evidence; and the scene and palette as now understood."""
    sieve = Sieve.over(scene, palette, [find.fit for find in leads.kept])
    search, hints = Search(sieve.scene, palette, leads.changed), palette.trials(scene, leads.hints)
    first = sieve.screened(Trials.joined(search.propose(palette, thorough=False), hints))
    likely = choose_quickly(sieve.local_best(first), sieve.standing)
    if not leads.kept:
        palette = palette.learned_from(scene, likely)
        sieve = replace(sieve, palette=palette)
    weighed = tried(sieve.scene, palette.templates, Trials.of_fits(likely), 1, evidence)
    sieve, settled = sieve.settling(weighed)

    # A marked face with only fair evidence may be a part of a larger one that the quick search missed.
    search.give_up([fit.silhouette(0.5) for fit in settled if not fit.marked or fit.score > _STRONG_EVIDENCE])
    proposals = search.propose(palette, thorough=True)
    second = sieve.screened(proposals)
    weak = sieve.local_best(Trials.joined(first, second), on_free_ground=True)
    strong = Trials.of_fits([fit for fit in settled if fit.score > _STRONG_EVIDENCE])
    fair = Trials.of_fits([fit for fit in settled if fit.score <= _STRONG_EVIDENCE] + choose_quickly(weak))
    beside = neighbours(sieve.scene, palette.patterns, settled)
    slid = slide(
        scene, palette.patterns, Trials.joined(fair, beside, sieve.round_ones(proposals)), Trials.of_fits(weak)
    )
    alike = look_alikes(scene, palette.patterns, strong)
    # Of poses that are as good as the same the first is kept, and those placed by their marks are the more exact.
    trials = Trials.joined(first, second, hints, slid, alike, beside)
    found = [tried(sieve.scene, palette.templates, Trials.of_fits(settled), 1, evidence)]
    for _ in range(_MOST_ROUNDS):
        found.append(sieve.weighed(trials))
        sieve, settled = sieve.settling(found[-1])
        if not settled:
            break
        trials = Trials.joined(_about(sieve, settled), sieve.unsettled_near(found[-1], settled))
    return sieve.scene, palette, Trials.joined(*found).distinct(palette.periods)


def _about(sieve: Sieve, settled: Sequence[Fit]) -> Trials:
    """What may stand beside each, or in its place."""
    scene, patterns = sieve.scene, sieve.palette.patterns
    beside = neighbours(scene, patterns, settled)
    alike = look_alikes(scene, patterns, Trials.of_fits(settled))
    return Trials.joined(alike, slide(scene, patterns, beside, Trials.joined()), beside)

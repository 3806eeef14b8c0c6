"""What a few words do to troops: `falls back, 20 men`, or `attacker holds; defender routs, 2 steps`."""

import re
from collections.abc import Iterator
from typing import Literal

from companion.errors import BadInput
from companion.game.ruling import cells
from companion.game.ruling.working import number
from companion.game.truth.world import METRES_A_PACE, METRES_A_YARD
from companion.game.values import Value

Party = Literal["attacker", "defender"]
Conduct = Literal["holds", "falls back", "routs", "rallies", "is destroyed"]
Measure = Literal["men", "steps", "percent"]

LARGEST: dict[Measure | None, float] = {"men": 1e7, "steps": 1000, "percent": 100, None: 1e5}
"""None stands for a distance."""
CONDUCTS: dict[Conduct, str] = {
    "is destroyed": "destroyed|eliminated|annihilated|wiped out|surrenders?",
    "routs": "routs?|routed|flees?|breaks?(?! (?:through|off|in))|broken|runs?",
    "falls back": "(?:falls?|falling|driven|pushed|thrown)[ -]?back|retreats?|retires?|withdraws?|recoils?|gives? way",
    "rallies": "rally|rallies",
    "holds": "holds?|stands?|no effect",
}
"""The gravest comes first, and prevails."""
MEASURES: dict[Measure, str] = {
    "men": "men|man|killed|casualty|casualties",
    "steps": "steps?",
    "percent": "%|per ?cent",
}
PACES_IN = {"paces?": 1, "yards?|yds?": METRES_A_YARD / METRES_A_PACE, "metres?|meters?|m": 1 / METRES_A_PACE}
PARTIES: dict[str, tuple[Party, ...]] = {
    "attacker": ("attacker",),
    "firer": ("attacker",),
    "defender": ("defender",),
    "target": ("defender",),
    "both": ("attacker", "defender"),
}
Distance = tuple[str, float]
"""A rule set's unit, and its length in metres."""
PACES: Distance = ("paces", METRES_A_PACE)
SPELT = {"a": "1", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
FIGURE = r"(?<![\w.,])\d+(?:[.,]\d+| \d{3}\b)*"

_PARTY = re.compile(rf"\b({'|'.join(PARTIES)})s?\b")
_CLAUSE_END = re.compile(r";|(?<!\d)[,./]|[,./](?!\d)")
_DENIED = re.compile(r"(?:\b(?:not?|never|cannot|may|if|unless)|n't) (?:\w+ )?$")
_MEANS_A_LOSS = re.compile(r"(?:^|[-\N{MINUS SIGN}\N{EN DASH}(:]|\b(?:loses?|lost|loss(?: of)?|losses))\s*$")
_NOT_OURS = re.compile(r"\s*(?:hits?|points?|pts?|figures?|bases?|stands?|guns?)\b")


class Outcome(Value):
    conduct: Conduct | None = None
    paces: float | None = None
    """How far the troops go, if not as far as usual."""
    men: float = 0
    steps: float = 0
    percent: float = 0

    @property
    def words(self) -> str:
        return self.words_in(PACES)

    def words_in(self, distance: Distance) -> str:
        unit, metres = distance
        far = "" if self.paces is None else f" {round(self.paces * METRES_A_PACE / metres)} {unit}"
        conduct = self.conduct and self.conduct + far
        losses = [
            self.men and f"{number(self.men)} {'man' if self.men == 1 else 'men'}",
            self.steps and f"{number(self.steps)} step{'' if self.steps == 1 else 's'}",
            self.percent and f"{number(self.percent)}%",
        ]
        loss = " and ".join(one for one in losses if one)
        return ", ".join(filter(None, (conduct, loss and f"loses {loss}")))


Outcomes = dict[Party, Outcome]


def read_outcomes(text: str, usual: Measure = "men") -> Outcomes:
    """For each party that the words do anything to. They are about the defender unless they say otherwise."""
    plain = re.sub(rf"\b({'|'.join(SPELT)})(?= (?:steps?|man|men)\b)", lambda word: SPELT[word[1]], text.lower())
    if re.search(r"\b\d*d\d+\s*(?:men|steps?|%)", plain):
        raise BadInput(f"{text[:60]!r} asks for a second throw. Write the loss as a figure.")
    said: dict[Party, dict[str, object]] = {}
    for parties, clause in _clauses(plain):
        for key, value in (*_conduct(clause), *_figures(clause, usual)):
            for party in parties:
                _add(said.setdefault(party, {}), key, value, text)
    outcomes = {party: Outcome.model_validate(facts) for party, facts in said.items()}
    return {
        party: one if one.conduct in ("falls back", "routs") else one.but(paces=None) for party, one in outcomes.items()
    }


def in_words(outcomes: Outcomes, distance: Distance = PACES) -> str:
    """As `read_outcomes` reads it."""
    alone = "attacker" not in outcomes
    said = {party: one.words_in(distance) for party, one in outcomes.items()}
    return "; ".join(words if alone else f"{party} {words}" for party, words in said.items() if words)


def measure_in(text: str) -> Measure | None:
    return next(
        (one for one, words in MEASURES.items() if re.search(rf"(?<![a-z])(?:{words})(?!\w)", text.lower())), None
    )


def pace_length(text: str) -> float | None:
    """How many paces make the unit of distance that the text begins with."""
    return next((paces for words, paces in PACES_IN.items() if re.match(rf"\s*(?:{words})\b", text.lower())), None)


def _clauses(text: str) -> Iterator[tuple[tuple[Party, ...], str]]:
    parties = PARTIES["defender"]
    for sentence in _CLAUSE_END.split(text):
        named = list(_PARTY.finditer(sentence))
        if len(named) > 1 and not sentence[named[-1].end() :].strip():
            raise BadInput(f"{sentence.strip()[:60]!r} does not say who suffers. Write it like `defender routs`.")
        starts = [0, *(one.start() for one in named[1:]), len(sentence)]
        for n, start in enumerate(starts[:-1]):
            parties = PARTIES[named[n][1]] if named else parties
            yield parties, _PARTY.sub("", sentence[start : starts[n + 1]]).strip()


def _conduct(clause: str) -> Iterator[tuple[str, object]]:
    for conduct, words in CONDUCTS.items():
        if any(not _DENIED.search(clause[: one.start()]) for one in re.finditer(rf"\b(?:{words})\b", clause)):
            yield "conduct", conduct


def _figures(clause: str, usual: Measure) -> Iterator[tuple[str, object]]:
    for found in re.finditer(FIGURE, clause):
        before, after = clause[: found.start()], clause[found.end() :]
        measure = next((one for one, words in MEASURES.items() if re.match(rf"\s*(?:{words})(?!\w)", after)), None)
        scale = pace_length(after)
        if re.fullmatch(r"[\s)]*(?:lost|loss|losses)?", after) and _MEANS_A_LOSS.search(before):
            measure = usual
        if not (measure or scale) and re.match(r"\s*[a-z]", after) and not _NOT_OURS.match(after):
            continue  # Such as `for 2 turns`, which is the umpire's to keep.
        value = cells.number(found[0], whole=measure == "men" or scale is not None)
        if value is None or not (measure or scale):
            raise BadInput(
                f"It is not clear what {found[0][:20]} counts in {clause[:60]!r}. Add men, steps, %, paces or yards."
            )
        if value * (scale or 1) > LARGEST[measure]:
            raise BadInput(f"The figure in {clause[:60]!r} is too large. Write a smaller one.")
        yield (measure, value) if measure else ("paces", round(value * (scale or 1)))


def _add(facts: dict[str, object], key: str, value: object, text: str) -> None:
    if key == "conduct":
        facts[key] = next(one for one in CONDUCTS if one in (value, facts.get(key)))
    elif key in facts:
        raise BadInput(f"{text[:60]!r} gives the same troops {key} twice. Say which is the `attacker`'s.")
    else:
        facts[key] = value

"""What a commander is told: of his own troops only, in words and with no figures."""

from collections.abc import Iterable
from fractions import Fraction

from companion.game.field.bodies import as_one
from companion.game.ruling.tables import Tables
from companion.game.truth.events import Sent
from companion.rules.reisswitz.figures import amount
from companion.rules.reisswitz.troops import Troops

DEGREES_OF_LOSS = ("crippling", "heavy", "considerable")


def loss_in_words(lost: Fraction, full: Fraction, tables: Tables) -> str:
    if not lost:
        return "no losses"
    degree = next((word for word in DEGREES_OF_LOSS if lost >= full * amount(tables[f"words.{word}"])), "slight")
    return f"{degree} losses"


def told(news: Iterable[tuple[Troops, str]]) -> list[Sent]:
    """One report for each side and piece of news, headed by the troops that it concerns."""
    concerned: dict[tuple[str, str], list[Troops]] = {}
    for troops, text in news:
        concerned.setdefault((troops.unit.side, text), []).append(troops)
    return [
        Sent(side=side, text=f"{_names(who)}: {text}.", about=tuple(one.unit.id for one in who))
        for (side, text), who in concerned.items()
    ]


def _names(troops: list[Troops]) -> str:
    return ", ".join(as_one(troops[0].world, (one.unit for one in troops)))


def tell(troops: Iterable[Troops], text: str) -> list[Sent]:
    return told((one, text) for one in troops)

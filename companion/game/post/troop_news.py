"""What a rule set has troops tell their commanders: some words, headed by the names of those whom they concern."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from companion.game.field.bodies import in_full
from companion.game.field.units import Unit
from companion.game.truth.events import Sent
from companion.game.truth.world import World


class Standing(Protocol):
    """A rule set's own view of a unit."""

    @property
    def world(self) -> World: ...

    @property
    def unit(self) -> Unit: ...


def news_of(world: World, troops: Sequence[Unit], words: str) -> Sent:
    """The troops are of one side. The words have no capital and no full stop: "firing on the enemy"."""
    text = f"{in_full(world, troops)}: {words}."
    return Sent(side=troops[0].side, text=text, about=tuple(one.id for one in troops), words=words)


def told(news: Iterable[tuple[Standing, str]]) -> list[Sent]:
    """One report for each side and piece of news."""
    concerned: dict[tuple[str, str], list[Standing]] = {}
    for troops, words in news:
        concerned.setdefault((troops.unit.side, words), []).append(troops)
    return [news_of(who[0].world, [one.unit for one in who], words) for (_, words), who in concerned.items()]


def tell(troops: Iterable[Standing], text: str) -> list[Sent]:
    return told((one, text) for one in troops)

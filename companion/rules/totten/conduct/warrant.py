"""An order may be changed only when news has come that warrants it."""

from companion.game.post.letter import Letter
from companion.game.truth.world import World


def changed_without_news(world: World) -> list[str]:
    """The orders of this minute whose writers have had no dispatch since their last to the same troops."""
    letters, now = world.letters.values(), world.clock.minute
    orders = [one for one in letters if one.kind == "order" and one.author and not one.false]

    def lacks_warrant(order: Letter) -> bool:
        same = (one for one in orders if (one.author, one.seat, one.unit) == (order.author, order.seat, order.unit))
        last = max((one.minute for one in same if one.minute < now), default=None)
        arrivals = (one.arrived_minute for one in letters if one.reader == order.author and one.stage == "read")
        return last is not None and not any(minute is not None and minute > last for minute in arrivals)

    return [one.id for one in orders if one.minute == now and lacks_warrant(one)]

"""What a commander is told: of his own troops only, in words and with no figures."""

from fractions import Fraction

from companion.game.post.troop_news import tell as tell
from companion.game.post.troop_news import told as told
from companion.game.ruling.tables import Tables
from companion.rules.reisswitz.figures import amount

DEGREES_OF_LOSS = ("crippling", "heavy", "considerable")


def loss_in_words(lost: Fraction, full: Fraction, tables: Tables) -> str:
    if not lost:
        return "no losses"
    degree = next((word for word in DEGREES_OF_LOSS if lost >= full * amount(tables[f"words.{word}"])), "slight")
    return f"{degree} losses"

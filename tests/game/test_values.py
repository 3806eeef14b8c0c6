import pytest
from pydantic import Field

from companion.errors import BadInput
from companion.game.values import Value, parse


class Gun(Value):
    calibre: float = Field(6, ge=1)


class Battery(Value):
    guns: tuple[Gun, ...] = Field((), max_length=2)
    men: int = 0
    mounted: bool = False
    name: str = Field("", max_length=3)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"guns": [{"calibre": "six"}]}, "`guns.1.calibre` is 'six': it should be a number"),
        ({"guns": [{"calibre": float("inf")}]}, "`guns.1.calibre` is inf: it should be a finite number"),
        ({"guns": [{"calibre": 0}]}, "`guns.1.calibre` is 0: it should be greater than or equal to 1"),
        ({"guns": [3]}, "`guns.1` is 3: it should be keys with values"),
        ({"guns": 3}, "`guns` is 3: it should be a list"),
        ({"guns": [{}] * 3}, "`guns`: it should have at most 2 items, not 3"),
        ({"men": 1.5}, "`men` is 1.5: it should be a whole number"),
        ({"men": "many"}, "`men` is 'many': it should be a whole number"),
        ({"mounted": "partly"}, "`mounted` is 'partly': it should be true or false"),
        ({"name": 4}, "`name` is 4: it should be text"),
        ({"name": "Horse"}, "`name` is 'Horse': it should have at most 3 characters"),
    ],
)
def test_a_malformed_value_is_refused_in_plain_words(given, words):
    with pytest.raises(BadInput) as refusal:
        parse(Battery, given, "The battery")
    assert str(refusal.value) == f"The battery: {words}."

"""Views as bytes. Most of an umpire's view is old rulings, which never change, so each is spelt out once."""

from pydantic_core import to_json

from companion.game.ruling.working import Ruling
from companion.game.values import Json


class Speller:
    def __init__(self) -> None:
        self._spelt: dict[int, tuple[Ruling, bytes]] = {}
        """By identity. Each is kept beside its bytes, so that its id is not given to another."""

    def spell(self, view: dict[str, Json]) -> bytes:
        if not (rulings := view.get("rulings")):
            return to_json(view)
        spelt = self._spelt = {id(one): self._spelt.get(id(one)) or (one, to_json(one)) for one in rulings}
        rest = to_json({key: value for key, value in view.items() if key != "rulings"})
        return b"".join((rest[:-1], b',"rulings":[', b",".join(spelt[id(one)][1] for one in rulings), b"]}"))

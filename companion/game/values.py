"""The base of every value that is logged, and plain words for a value that is malformed."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from companion.errors import BadInput

Json = Any
MOST_FAULTS_SHOWN = 5
_WANTED = {
    "float": "a number",
    "int": "a whole number",
    "bool": "true or false",
    "string": "text",
    **dict.fromkeys(("list", "tuple", "set", "frozen_set"), "a list"),
    **dict.fromkeys(("dict", "mapping", "model", "model_attributes"), "keys with values"),
}
"""By the start of pydantic's name for a value of the wrong kind."""


class Value(BaseModel):
    """Immutable, finite, and the same after a trip through JSON."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, populate_by_name=True, defer_build=True)

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed, which shares the rest."""
        return self.model_copy(update=changes)

    def plain(self) -> dict[str, Json]:
        return self.model_dump(mode="json", by_alias=True)


V = TypeVar("V", bound=BaseModel)


def parse(model: type[V], data: object, where: str) -> V:
    """Check `data` against `model`, or say in one line what is wrong with it."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        known = [field.alias or name for name, field in model.model_fields.items()]
        faults = [_in_words(fault, known) for fault in error.errors()[:MOST_FAULTS_SHOWN]]
        raise BadInput(f"{where}: {'; '.join(dict.fromkeys(faults))}.") from None


def hint(word: str, known: list[str]) -> str:
    """What to write in place of a word that is not known."""
    close = get_close_matches(word[:80].lower(), known, n=1)
    return f"did you mean `{close[0]}`?" if close else f"choose from {', '.join(known[:30]) or 'nothing'}"


def in_a_list(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _in_words(fault: Mapping[str, Any], known: list[str]) -> str:
    path = [str(part + 1) if isinstance(part, int) else part[:40] for part in fault["loc"] if "[" not in str(part)]
    name = f"`{'.'.join(path)}`" if path else "it"
    if fault["type"] == "missing":
        return f"{name} is missing"
    if fault["type"] == "extra_forbidden":
        return f"{name} is not known" + (f" ({hint(path[0], known)})" if len(path) == 1 else "")
    message = fault["msg"].removeprefix("Value error, ").rstrip(".")
    if not path and fault["type"] == "value_error":
        return str(message)
    given = fault["input"]
    shown = f" is {ascii(given)[:60]}" if isinstance(given, str | int | float) else ""
    return f"{name}{shown}: {_cure(fault['type'], message)}"


def _cure(kind: str, message: str) -> str:
    if wanted := _WANTED.get(re.sub(r"_(type|parsing|from_float)$", "", kind)):
        return f"it should be {wanted}"
    if kind != "value_error":
        message = re.sub(r"^\w+ should", "it should", message).replace(" after validation", "")
    return message[0].lower() + message[1:]

"""A procedure's arguments, as typed on a command line or sent as JSON, and the form that asks for them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Literal, TypeVar, get_args, get_origin

from pydantic import BeforeValidator, Field, model_validator
from pydantic.fields import FieldInfo

from companion.game.values import Json, Value

LARGEST = 1e9
T = TypeVar("T")


def _number(given: object) -> object:
    if isinstance(given, bool):
        raise ValueError("it must be a number")
    if isinstance(given, str) and (fraction := re.fullmatch(r"\s*(-?\d{1,9})\s*/\s*(\d{1,9})\s*", given)):
        if int(fraction[2]) == 0:
            raise ValueError("a fraction cannot be over zero")
        return int(fraction[1]) / int(fraction[2])
    if isinstance(given, str) and "," in given:
        raise ValueError("write a number with no comma, such as 1500, 1.5 or 7/8")
    return given


def _many(given: object) -> object:
    if type(given) in (int, float):
        return [given]
    return [part.strip() for part in given.split(",") if part.strip()] if isinstance(given, str) else given


Number = Annotated[float, Field(ge=-LARGEST, le=LARGEST), BeforeValidator(_number)]
"""A decimal, or a fraction such as 7/8."""
Amount = Annotated[float, Field(ge=0, le=LARGEST), BeforeValidator(_number)]
Positive = Annotated[float, Field(ge=1 / LARGEST, le=LARGEST), BeforeValidator(_number)]
Many = Annotated[tuple[T, ...], Field(max_length=100), BeforeValidator(_many)]
"""A list, or its items between commas."""

MORE: Json = {"group": "more"}
"""As a field's `json_schema_extra`: it is seldom needed, so the form folds it away."""
DECREE: Json = {"group": "decree"}
"""As a field's `json_schema_extra`: it lets the umpire name the result in place of the tables and dice."""
HIDDEN: Json = {"group": "hidden"}
"""As a field's `json_schema_extra`: the map fills it in, and the form leaves it out."""


class Arguments(Value):
    """Give each field a `title` for the form, and a `description` where the title is not enough."""

    @model_validator(mode="before")
    @classmethod
    def _any_letter_case(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        listed = _choices_of(cls)
        return {key: _as_listed(value, listed[key]) if key in listed else value for key, value in given.items()}

    @classmethod
    def form(cls) -> list[dict[str, Json]]:
        return [_form_field(field.alias or name, field) for name, field in cls.model_fields.items()]


@cache
def _choices_of(arguments: type[Arguments]) -> dict[str, dict[str, Json]]:
    """Of each field that has any, by their spelling in lower case."""
    listed = {field.alias or name: _options(field) for name, field in arguments.model_fields.items()}
    return {name: {one.lower(): one for one in ones if isinstance(one, str)} for name, ones in listed.items() if ones}


def _as_listed(value: object, choices: dict[str, Json]) -> object:
    if isinstance(value, list):
        return [_as_listed(item, choices) for item in value]
    return choices.get(word := value.strip().lower(), word) if isinstance(value, str) else value


def _parts(annotation: object) -> Iterator[object]:
    yield annotation
    if get_origin(annotation) is not Literal:
        for part in get_args(annotation)[: 1 if get_origin(annotation) is Annotated else None]:
            yield from _parts(part)


def _options(field: FieldInfo) -> list[Json]:
    return [one for part in _parts(field.annotation) if get_origin(part) is Literal for one in get_args(part)]


def _form_field(name: str, field: FieldInfo) -> dict[str, Json]:
    parts, options = list(_parts(field.annotation)), _options(field)
    many = any(get_origin(part) is tuple for part in parts)
    if options:
        control = "choices" if many else "choice"
    elif bool in parts:
        control = "switch"
    else:
        control = "number" if not many and (float in parts or int in parts) else "text"
    extra = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
    return {
        "name": name,
        "label": field.title or name.replace("_", " ").capitalize(),
        "help": field.description,
        "control": control,
        "options": options,
        "required": field.is_required(),
        "default": None if field.is_required() else field.get_default(call_default_factory=True),
        "group": extra.get("group", "main"),
        "heads": extra.get("heads"),
    }

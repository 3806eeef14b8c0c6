"""Good input, spoilt a little. Wholly random input would seldom get past a parser's first line."""

import copy
import json
import os
import re
from contextlib import suppress

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from companion.errors import CompanionError

TIMES = int(os.environ.get("FUZZ_TIMES", "1"))
ODD_TEXTS = (
    *("", " ", "0", "-1", "1e999", "nan", "inf", "1/0", "0:0", "99999:99999", "1:1-99999:1", "0d0", "d1", "999d999"),
    *("²", "٣", "½", "①", "ß", "İ", "é" * 300, "9" * 5000, "9" * 400, "\0", "\x7f", "\u2028", "\ufeff", "😀", "%", "+"),
    *('"', "'", "\\", "\n", "\r", "\t", ";", ",", "|", ".", "-", "–", ":", "=", "#", "{0}", "(", "[", "..", "/", "~x"),
    *('sep="\n', "sep=\n", "red", "umpire", "body", "all", "auto", "24:60"),
)
ODD_VALUES = (
    *(None, True, False, 0, -1, 1, 0.5, 1e-300, 1e18, -1e308, 1e308, 2**63, 10**400),
    *([], [[]], [None], [0], ["x"], [0, 0], [[0, 0]], [[0, 0], [0, 0]], [[1e308, -1e308]] * 4, {}, {"x": {}}, [{}]),
)
odd_texts = st.sampled_from(ODD_TEXTS)
odd_values = st.sampled_from(ODD_VALUES) | odd_texts
only_plain_errors = suppress(CompanionError)


def examples(count):
    """`FUZZ_TIMES=100` makes a long run."""
    return settings(max_examples=count * TIMES, suppress_health_check=list(HealthCheck))


@st.composite
def mangled_text(draw, *samples):
    words = re.findall(r"\d+|[^\W\d]+|.", draw(st.sampled_from(samples)), re.DOTALL)
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 2))] = [draw(odd_texts | st.sampled_from(words or [""]))]
    return "".join(words)


@st.composite
def mangled(draw, *samples, keys=(), more=()):
    """A JSON document with a value or two replaced, dropped, or added under one of `keys`."""
    document = copy.deepcopy(draw(st.sampled_from(samples)))
    for _ in range(draw(st.integers(1, 2))):
        if not (places := list(_places(document))):
            break
        holder, key = places[draw(st.integers(0, len(places) - 1))]
        how = draw(st.sampled_from(["replace", "replace", "spoil", "drop", "add"]))
        if how == "drop":
            del holder[key]
        elif how == "spoil" and isinstance(holder[key], str):
            holder[key] = draw(mangled_text(holder[key]))
        else:
            key = draw(st.sampled_from(keys)) if how == "add" and keys and isinstance(holder, dict) else key
            holder[key] = copy.deepcopy(draw(odd_values | st.sampled_from(more) if more else odd_values))
    return document


def as_toml(document):
    return "\n".join(f"{_toml(key)} = {_toml(value)}" for key, value in document.items())


def _toml(value):
    if isinstance(value, dict):
        return "{" + as_toml(value).replace("\n", ", ") + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return "nan" if value is None else json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])

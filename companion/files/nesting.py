"""How deeply JSON and TOML may be nested. What goes deeper could be logged, and then never be read back."""

import re

from companion.errors import BadInput

DEEPEST = 40
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"(?:^|[\[{{,])[ \t]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{DEEPEST}}}", re.MULTILINE)


def check_depth(document: object, name: str) -> None:
    level = [document]
    for _ in range(DEEPEST):
        inner = (one.values() if isinstance(one, dict) else one for one in level if isinstance(one, dict | list))
        if not (level := [one for items in inner for one in items if isinstance(one, dict | list)]):
            return
    raise too_deep(name)


def check_dotted_keys(toml: str, name: str) -> None:
    """Asked before parsing, which takes memory by the square of a key's length."""
    if _LONG_KEY.search(toml):
        raise too_deep(name)


def too_deep(name: str) -> BadInput:
    return BadInput(f"{name} is nested too deeply, past the limit of {DEEPEST} levels. Flatten it.")

"""TOML as people type it, made valid. Each line stays on its line, and texts and comments stay as they are."""

import re
import tomllib

from companion.game.ruling import cells

_PATH_KEYS = "kit|image|terrain|heights|face|tables|source|lens|dice_camera"
_SEPARATORS = re.compile(r"\\{2,}|\\(?!u[0-9A-Fa-f]{4})")
_SWITCHES = {"true": "true", "yes": "true", "false": "false", "no": "false"}
_TOML_NUMBER = re.compile(r"[+-]?(?:0|[1-9]\d*)(?:\.\d+)?")
_TITLE = re.compile(r"\A(\s*+)(?=[^\W\d_][^\n=\[]*+\n[^\S\n]*+\n[^=]*+=)")

_CURLY, _CURLY_SINGLE = "“”„«»", "\u2018\u2019\u201a"
_SPACE = r"[^\S\n]*+"
_KEY = r"(?<![\w-])[\w-]++"
_VALUE_ENDS = rf"(?={_SPACE}(?:[#}}]|;?{_SPACE}(?:\#|$)|,{_SPACE}[\w.-]++{_SPACE}=))"
_TEXT_ENDS = rf"""(?={_SPACE}(?:[\]}}#;]|$|,{_SPACE}(?:$|[\]"'{_CURLY}{_CURLY_SINGLE}]|[\w.-]++{_SPACE}=)))"""
# The first that fits wins. A text that is never closed takes the rest of its line, so that nothing is scanned twice.
_TOKEN = re.compile(
    rf"""
      \#.*
    | ^(?P<header>{_SPACE}\[\[?{_SPACE}[a-z][\w.-]*+{_SPACE}\]\]?)
    | (?P<path_key>(?<![\w-])(?:{_PATH_KEYS}){_SPACE}={_SPACE})
        (?!"[^"{_CURLY}\n]*+[^"\n]++")["{_CURLY}](?P<path>[^"{_CURLY}\n]*+)["{_CURLY}]{_VALUE_ENDS}
    | (?P<key>{_KEY})(?P<equals>{_SPACE}={_SPACE})(?:
          (?P<number>[+-]?[\d.,][\d.,'\u2019\u202f\xa0\ ]{{0,30}}?(?<=\d)){_VALUE_ENDS}
        | (?P<switch>true|false|yes|no){_VALUE_ENDS}
        | (?P<bare>\w[^\n\#="{_CURLY}\[\]{{}}]{{0,200}}+)$
      )
    | (?P<listed>\[[-+\d\ ,.]*+;[-+\d\ ,.;]*+\])
    | "{{3}}(?:\\[\s\S]|[^\\])*?(?:"{{3,5}}|\\?\Z)
    | '{{3}}[\s\S]*?(?:'{{3,5}}|\Z)
    | [{_CURLY}]{{3}}(?P<paragraphs>[\s\S]*?)(?:["{_CURLY}]{{3}}(?!["{_CURLY}])|\Z)
    | "(?:\\.|[^"\\\n])*+"
    | '[^'\n]*+'
    | ["{_CURLY}](?P<double>.*?)["{_CURLY}]{_TEXT_ENDS}
    | ['{_CURLY_SINGLE}](?P<single>.*?)['{_CURLY_SINGLE}]{_TEXT_ENDS}
    | ["'{_CURLY}{_CURLY_SINGLE}].*
    | (?P<semicolon>;)(?={_SPACE}(?:\#|$))
    | (?P<space>\xa0++)
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)


def mended(text: str, counts: re.Pattern[str] | None = None) -> str:
    """Under the keys that are `counts` of whole things, `1,200` and `1.200` are both 1200."""
    if (title := _TITLE.match(text)) and text[title.end()].isupper():
        text = f"{title[1]}# {text[title.end() :]}"
    return _TOKEN.sub(lambda token: _mended(token, counts), text)


def _mended(token: re.Match[str], counts: re.Pattern[str] | None) -> str:
    found = token[token.lastgroup or 0]
    key = f"{token['key']}{token['equals']}".replace("\xa0", " ")
    match token.lastgroup:
        case "header":
            return found.lower().replace("\xa0", " ")
        case "path":  # In double quotes a Windows path would be read as escapes: "maps\new.jpg" holds a line feed.
            return token["path_key"].replace("\xa0", " ") + f'"{_SEPARATORS.sub("/", found)}"'
        case "number":
            return key + _number(found, whole=bool(counts and counts.fullmatch(token["key"])))
        case "switch":
            return key + _SWITCHES[found.casefold()] if found.isascii() else token[0]
        case "bare":
            return key + _bare(found)
        case "listed":
            return found.replace(",", ".").replace(";", ",")
        case "paragraphs":
            return f'"""{found}"""' if token.end() > token.end("paragraphs") else token[0]
        case "double" | "single":
            return _quoted(found)
        case "semicolon" | "space":
            return " "
    return found


def _number(typed: str, *, whole: bool) -> str:
    """One that could mean two things is left for the parser to refuse."""
    spaced = " ".join(typed.split())
    as_count, as_measure = cells.number(spaced, whole=True), cells.number(spaced)
    is_clear = as_count == as_measure and not _TOML_NUMBER.fullmatch(typed)
    if as_count is None or not (is_clear or (whole and as_count != as_measure)):
        return typed
    return str(int(as_count)) if as_count.is_integer() else str(as_count)


def _bare(typed: str) -> str:
    value = typed.rstrip().removesuffix(";").rstrip()
    try:
        tomllib.loads(f"value = {value}")
    except ValueError:
        return _quoted(value.replace("\\", "/"))
    return value


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'

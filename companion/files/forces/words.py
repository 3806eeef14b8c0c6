"""The words that clubs put in a table of forces: over its columns, and for kinds of troops."""

import re
import unicodedata

_HEADINGS = {
    "name": "name, unit, unit name, title, designation, label, einheit, nom",
    "id": "id, unit id, code, ref",
    "side": "side, army, force, colour, color, team, nation, nationality, country, faction, seite, partei, camp",
    "kind": "kind, type, unit type, troops, troop type, arm, branch, class, category, typ, waffe, gattung, arme",
    "piece": "piece, block, block type, piece type",
    "count": "count, number, quantity, qty, blocks, pieces, units, stands, bases, how many, anzahl, nombre",
    "men": "men, strength, size, total men, total strength, manpower, effectives, starke, mann, hommes, effectif",
    "men_each": "men each, strength each, men per block, men per unit, strength per block, each",
    "lost": "lost, losses, casualties, verluste, pertes",
    "guns": "guns, gun count, cannon, geschutze",
    "calibre": "calibre, caliber",
    "ranks": "ranks",
    "formation": "formation",
    "parent": "parent, body, part of, belongs to, under, command, group, attached to, higher formation, reports to",
    "corps": "corps, korps, wing",
    "division": "division, div",
    "brigade": "brigade, bde",
    "regiment": "regiment, regt",
    "battalion": "battalion, bn, bataillon",
    "seat": "seat, player, played by, spieler, joueur",
    "x_mm": "x, x mm",
    "y_mm": "y, y mm",
    "facing_deg": "facing, facing deg, heading, bearing",
    "on_table": "on table, has block",
}
_COLUMNS = {heading: column for column, listed in _HEADINGS.items() for heading in listed.split(", ")}
LEVELS = ("corps", "division", "brigade", "regiment", "battalion")
"""Columns that name bodies, the highest first."""

# The first that is found in a name settles it, so `Horse Artillery` and `Chasseurs a cheval` come before their parts.
_TROOPS = (
    ("artillery", "horse-artillery", "horse artillery, horse battery, rha"),
    ("artillery", None, "artillery, battery, guns, gun, art, arty, bty, pounder, howitzer, artillerie, batterie"),
    ("commander", None, "commander, general, officer, hq, headquarters, staff, leader, adc, messenger, courier"),
    ("cavalry", "heavy-cavalry", "heavy cavalry, cuirassier, kurassiere, carabinier"),
    ("cavalry", None, "cavalry, cav, horse, squadron, sqn, hussar, dragoon, uhlan, lancer, cossack, a cheval"),
    ("cavalry", None, "kavallerie, husaren, dragoner, ulanen, cavalerie, hussard"),
    ("skirmishers", "jaegers", "jaeger, jager, rifle"),
    ("skirmishers", None, "skirmisher, tirailleur, voltigeur, schutzen"),
    ("train", None, "train, wagon, baggage, pontoon"),
    ("patrol", None, "patrol, picket, piquet"),
    ("infantry", None, "infantry, inf, foot, line, battalion, bn, musketeer, fusilier, grenadier, landwehr, militia"),
    ("infantry", None, "pioneer, engineer, sapper, infanterie, bataillon, ligne"),
)


def plain_words(text: str) -> str:
    """In lower case, with no accents or punctuation."""
    letters = (one for one in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(one))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters)))


def column_of(heading: str) -> str | None:
    words = plain_words(heading)
    bare = plain_words(re.sub(r"[(\[].*", "", heading))
    counted = re.sub(r"^(?:number|no|num)(?: of)? ", "", bare).removesuffix(" name")
    return _COLUMNS.get(words) or _COLUMNS.get(bare) or _COLUMNS.get(counted)


def troops_of(text: str) -> tuple[str, str | None] | None:
    """The kind that these words speak of, and Reisswitz's name for the troops where the kind does not settle it."""
    words = plain_words(text)
    for kind, troops, listed in _TROOPS:
        if re.search(rf"\b(?:{listed.replace(', ', '|')})s?\b", words):
            return kind, troops
    return None

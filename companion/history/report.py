"""The after-action report: the ideas, the strengths, and then turn by turn the map and what happened."""

from collections.abc import Iterator, Sequence
from typing import IO

from companion.game.ruling.working import number
from companion.history.chronicle import Chronicle
from companion.history.entries import Entry, charts, name_of
from companion.history.figures import Maps, strength_chart
from companion.history.pages import Pages
from companion.history.past import Past
from companion.printing.pen import GREY, SMALL_MM, Box

MOST_MAPS = 60
_GAP_MM = 4


def write_pdf(past: Past, file: IO[bytes]) -> None:
    record = past.record
    pages = Pages(file, record["name"])
    maps = Maps(pages, record, past.folder.page_map())
    _front(pages, record)
    # A digitised game has no opening but its first picture.
    entries = record["turns"] if record["opening"].get("pictures") else [record["opening"], *record["turns"]]
    for title, lines_of_sides in charts(entries).items():
        strength_chart(pages, entries, lines_of_sides, title if record["seat"] is None else f"{title}, as far as known")
    mapped = _worth_a_map(entries)
    for at, entry in enumerate(entries):
        lines = list(_happenings(entry))
        if at in mapped or lines:
            title = f"Turn {entry['turn']}, {entry['time']}" if entry["turn"] else f"The opening, {entry['time']}"
            pages.heading(title, with_mm=maps.height_mm(pages.room.width) if at in mapped else 8)
        if at in mapped:
            _maps(pages, maps, entry)
        for lead, text in lines:
            pages.keep(10)
            pages.paragraph(lead, SMALL_MM, colour=GREY)
            pages.paragraph(text)
        _sources(pages, entry)
    _roll_call(pages, entries[-1])
    pages.save()


def _front(pages: Pages, record: Chronicle) -> None:
    titles = {one["seat"]: one["title"] or one["seat"].capitalize() for one in record["seats"]}
    whose = "The whole game" if record["seat"] is None else f"As known to: {titles[record['seat']]}"
    pages.paragraph(record["name"], 7, bold=True)
    times = f"{record['opening']['time']} to {record['turns'][-1]['time']}"
    pages.paragraph(f"After-action report. {record['rules_title']}, {times}. {whose}.")
    key = "Solid troops are there. Hollow ones are remembered or reported, at the time beside them."
    key += " A lozenge is a courier." if any(turn.get("dispatches") for turn in record["turns"]) else ""
    key += "" if record["times_known"] else " Some times of day are nominal, since no picture gives them."
    key += " Dashes enclose ground that no picture shows bare." if record["map"]["never_bare"] else ""
    pages.paragraph(f"{key} Positions are {record['positions']}.", SMALL_MM, colour=GREY)
    ideas = {f"Special idea: {titles.get(seat, seat)}": text for seat, text in record["special_ideas"].items()}
    for title, text in ({"General idea": record["general_idea"]} | ideas).items():
        if text.strip():
            pages.heading(title, 3.2)
            for paragraph in text.split("\n\n"):
                pages.paragraph(paragraph)


def _worth_a_map(entries: Sequence[Entry]) -> set[int]:
    """Those in which any map has changed. A long game gets `MOST_MAPS` of them, evenly spread."""
    looks = [
        [
            [(one["id"], one["x_mm"], one["y_mm"], one["facing_deg"]) for one in shown[key]]
            for shown in (entry, *entry.get("beliefs", {}).values())
            for key in ("units", "sightings")
        ]
        for entry in entries
    ]
    changed = [at for at, look in enumerate(looks) if not at or look != looks[at - 1]]
    return {changed[round(n * (len(changed) - 1) / (MOST_MAPS - 1))] for n in range(MOST_MAPS)}


def _maps(pages: Pages, maps: Maps, entry: Entry) -> None:
    maps.draw(entry, pages.take(maps.height_mm(pages.room.width)))
    beliefs, width_mm = list(entry.get("beliefs", {}).items()), (pages.room.width - _GAP_MM) / 2
    height_mm = maps.height_mm(width_mm)
    for first in range(0, len(beliefs), 2):
        row = pages.take(height_mm + 6)
        for column, (seat, belief) in enumerate(beliefs[first : first + 2]):
            left = row.left + column * (width_mm + _GAP_MM)
            verb = "could have seen it, by the rules," if entry["pictures"] else "knew it"
            pages.words(f"As {seat.capitalize()[:30]} {verb} at {belief['time']}", (left, row.top + 4), SMALL_MM)
            maps.draw(belief, Box(left, row.top + 6, width_mm, height_mm), small=True)
    pages.take(2)


def _happenings(entry: Entry) -> Iterator[tuple[str, str]]:
    """Each as a small line and a text."""
    names = {one["id"]: name_of(one) for one in entry["units"]}
    for ruling in entry.get("rulings", ()):
        parties = (", ".join(names.get(key, key) for key in ruling[side]) for side in ("units", "targets"))
        dice = ruling["dice"] and f"dice {', '.join(map(str, ruling['dice']))}"
        marks = ", ".join(sorted({step["mark"] for step in ruling["working"]}))
        parts = ruling["time"], ruling["title"], " on ".join(filter(None, parties)), dice, marks and f"figures: {marks}"
        yield " · ".join(filter(None, parts)), ruling["summary"]
    for roll in entry.get("rolls", ()):
        yield "Dice", ", ".join(map(str, roll["values"]))
    for dispatch in entry.get("dispatches", ()):
        yield _fate(dispatch), dispatch["text"] or "(no words)"
    yield from ((_lead(report), report["text"]) for report in entry["reports"])
    for seat, belief in entry.get("beliefs", {}).items():
        for report in (one for one in belief["reports"] if _is_not_the_umpires_too(one, entry)):
            yield f"{seat.capitalize()}: {_lead(report)}", report["text"]


def _is_not_the_umpires_too(report: Entry, entry: Entry) -> bool:
    umpires = (*entry["reports"], *entry["dispatches"])
    return not any((one["from"], one["text"]) == (report["from"], report["text"]) for one in umpires)


def _fate(dispatch: Entry) -> str:
    writer = dispatch.get("writer") or dispatch["from"]
    who = f"{dispatch['kind']}{f' from {writer}' if writer else ''} to {dispatch['addressee']}"
    state = {"riding": "on its way", "sealed": "still sealed"}.get(dispatch["state"], dispatch["state"])
    marks = (
        dispatch["captor"] and f"taken for {dispatch['captor']}",
        *(key for key in ("false", "altered") if dispatch[key]),
    )
    return " · ".join(filter(None, (dispatch["time"], who, state, *marks)))


def _lead(report: Entry) -> str:
    writer = f" from {name}" if (name := report.get("writer") or report["from"]) else ""
    readers = f" to {', '.join(report['to'])}" if report["to"] else ""
    return f"{report['time']} · {report['kind']}{writer}{readers}"


def _sources(pages: Pages, entry: Entry) -> None:
    for picture in entry.get("pictures", ()):
        pages.paragraph(f"Turn {entry['turn']}: {picture['name']}, SHA-256 {picture['sha256']}", SMALL_MM, bold=True)
    for unit in (unit for unit in entry["units"] if "provenance" in unit):
        source = unit["provenance"]
        x, y = (unit["x_share"], unit["y_share"]) if "x_share" in unit else (unit["x_mm"], unit["y_mm"])
        link = source["link"] and f"link {source['link']}"
        marks = f"{source['mark']} ({source['picture']})", f"confidence {number(source['confidence'])}", link
        where = f"{x:.3f}, {y:.3f}" if "x_share" in unit else f"{x:.1f}, {y:.1f} mm"
        pages.paragraph(f"{name_of(unit)} at {where}: {'; '.join(filter(None, (*marks, source['doubt'])))}", SMALL_MM)


def _roll_call(pages: Pages, entry: Entry) -> None:
    named = sorted((unit for unit in entry["units"] if unit.get("name")), key=lambda unit: unit["side"])
    if named:
        pages.heading(f"On the map at {entry['time']}")
    for unit in named:
        lost = unit.get("lost") and f"{unit['lost']:,.0f} men lost"
        state = "; ".join(filter(None, (unit["side"].capitalize(), unit["kind"], unit.get("condition"), lost)))
        pages.paragraph(f"{unit['name']} ({state})", 2.6)

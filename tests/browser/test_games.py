import re
import shutil
import zipfile
from contextlib import closing

import pytest
from playwright.sync_api import expect

from companion.machine.power import GRANTED
from companion.store.home import home_path, owner_token
from tests.browser.audit import audit, key_press
from tests.browser.room import PHONE, Room, press, region
from tests.machine.home_server import HomeServer
from tests.machine.stand_ins import StandIns

REFUSED_OR_GONE = r"Failed to load resource"


@pytest.fixture
def programs(tmp_path):
    return StandIns(tmp_path, "sudo")


@pytest.fixture
def room(browser, programs):
    with HomeServer(PATH=str(programs.folder), **{GRANTED: "1"}) as server, closing(Room(browser, server)) as room:
        yield room
        assert room.faults == []


def visit(room, address):
    page = room.device(PHONE).new_page()
    page.goto(f"{room.origin}{address}")
    return page


def owners_page(room):
    return visit(room, f"/games#{owner_token()}")


def expect_the_map(page):
    expect(page.locator(".ground image")).to_be_attached()


def test_the_owner_finds_the_list_from_the_bare_address_and_types_the_key_once(room):
    room.tolerated = REFUSED_OR_GONE
    page = visit(room, "/")
    page.get_by_role("link", name="list of games").click()
    for wrong in ("aaaa-bbbb-cccc-dddd", "schlüssel"):
        page.get_by_label("The owner's key").fill(wrong)
        press(page, "Sign in")
        expect(page.get_by_role("alert")).to_contain_text("not this table's key")
    audit(page)
    page.get_by_label("The owner's key").fill(owner_token().upper().replace("-", " "))
    press(page, "Sign in")
    expect(page.locator("button.primary")).to_have_count(1)
    expect(page.get_by_role("region", name="Tutorial").locator("button.primary")).to_be_in_viewport()
    audit(page)
    next_week = page.context.new_page()
    next_week.goto(f"{room.origin}/games")
    press(next_week, "Sign out")
    next_week.reload()
    expect(next_week.get_by_label("The owner's key")).to_be_visible()


def test_after_a_power_cut_one_tap_brings_the_umpire_and_the_players_back(room):
    page = owners_page(room)
    press(region(page, "The ford"), "Start")
    expect_the_map(page)
    room.server.learn_seats()
    red = visit(room, f"/#{room.server.seats['red']['token']}")
    expect_the_map(red)
    room.tolerated = REFUSED_OR_GONE
    room.server.cut_the_power()
    with red.expect_response(lambda reply: reply.status == 503):
        room.server.start()
    expect(red.get_by_text("out of date")).to_be_visible()
    page.goto(f"{room.origin}/games")
    press(page, "Resume")
    expect_the_map(page)
    expect(red.get_by_text("out of date")).to_be_hidden()
    expect_the_map(red)


def test_the_owner_seats_a_game_with_no_umpire_and_is_warned_before_closing_it(room):
    room.server.play("the-narrows")
    page = owners_page(room)
    seat = page.get_by_role("list", name="Seats").get_by_role("listitem").filter(has_text="Blue").first
    expect(seat).to_contain_text("not connected")
    press(seat, "Show code")
    audit(page)
    blue = page.locator(".qr a").get_attribute("href")
    expect_the_map(visit(room, blue.removeprefix(room.origin)))
    expect(seat.get_by_text("connected", exact=True)).to_be_visible()
    press(region(page, "The ford"), "Start")
    expect(page.get_by_role("alert")).to_contain_text("closes the game on the table")
    audit(page, "phone")
    assert room.server.get("blue")["rules"] == "pratt"


def test_a_backup_is_downloaded_and_restored_from_the_page(room, tmp_path):
    room.server.ask("owner", "/api/home/games", {"scenario": "two-bridges"})
    page = owners_page(room)
    with page.expect_download() as download:
        press(page, "Download a backup")
    saved = tmp_path / download.value.suggested_filename
    download.value.save_as(saved)
    assert re.fullmatch(r"kriegsspiel-backup-\d{4}-\d\d-\d\d\.zip", saved.name)
    assert "games/two-bridges-1/game.sqlite" in zipfile.ZipFile(saved).namelist()
    shutil.rmtree(home_path() / "games")
    with page.expect_file_chooser() as chooser:
        press(page, "Restore one")
    chooser.value.set_files(saved)
    expect(region(page, "Backup")).to_contain_text("Added games/two-bridges-1")
    expect(region(page, "two-bridges-1").get_by_role("button", name="Resume")).to_be_visible()


def test_shutting_down_takes_two_taps(room, programs):
    page = owners_page(room)
    press(page, "Shut down")
    expect(page.get_by_role("alert")).to_contain_text("for everybody")
    assert programs.calls == []
    press(page, "Shut down now")
    expect(page.get_by_role("status")).to_contain_text("pull the plug")
    assert programs.calls == [["sudo", "-n", "/usr/bin/systemctl", "poweroff"]]


def test_the_umpires_code_and_the_owners_key_are_shown_only_after_a_warning(room):
    room.server.play("the-ford")
    page = owners_page(room)
    umpire = page.get_by_role("listitem").filter(has_text="Umpire").first
    asks = [
        (umpire, "Show code", room.server.seats["umpire"]["token"]),
        (page, "Sign in another device", owner_token()),
    ]
    for place, label, secret in asks:
        key_press(page, opener := place.get_by_role("button", name=label))
        expect(page.get_by_role("alert")).to_contain_text("every secret")
        expect(page.locator(".qr")).to_have_count(0)
        page.keyboard.press("Escape")
        expect(opener).to_be_focused()
        page.keyboard.press("Enter")
        key_press(page, page.get_by_role("button", name="Nobody is looking: show it"))
        expect(page.locator(".qr")).to_contain_text(secret)
        expect(page.locator(".qr img")).to_be_in_viewport(ratio=0.9)


def test_two_games_of_one_scenario_are_told_apart_and_one_is_archived_and_brought_back(room):
    room.server.play("the-crossing")
    room.server.do("umpire", type="advance", turns=2)
    time = room.server.get("umpire")["time"]
    room.server.play("the-crossing")
    page = owners_page(room)
    expect(region(page, "the-crossing-2")).to_contain_text("Turn 1, ")
    expect(region(page, "the-crossing-1")).to_contain_text(f"Turn 3, {time}")
    assert region(page, "the-crossing-2").get_by_role("heading").bounding_box()["width"] > 300
    press(region(page, "the-crossing-1"), "Archive")
    expect(region(page, "the-crossing-1")).to_have_count(0)
    page.get_by_text("Archived games (1)").click()
    audit(page, "phone")
    press(page, "Bring back")
    expect(region(page, "the-crossing-1")).to_contain_text(f"Turn 3, {time}")


def test_every_wrong_address_and_stale_link_gets_a_page_that_leads_to_the_list(room):
    room.tolerated = REFUSED_OR_GONE
    page = visit(room, "/api/view")
    expect(page.get_by_text("There is no page at this address")).to_be_visible()
    addresses = {
        "/no/such/page": "There is no page at this address",
        "/#stale": "This link is not for the game now being played",
        "/start": "This page is for the table's owner",
        "/digitise#stale": "This page is for the table's owner",
        "/teach#größe": "This page is for the owner or the umpire",
        "/replay#größe": "Open the replay from your seat's page",
    }
    for address, words in addresses.items():
        page.goto(room.origin + address)
        expect(page.get_by_text(words)).to_be_visible()
        expect(page.locator(".way-out")).to_have_attribute("href", "/games")
        if "#" not in address:
            audit(page, "phone")
    page.goto(f"{room.origin}/Games/#{owner_token()}")
    expect(region(page, "Quick start")).to_be_visible()
    for address, words in {"/replay?game=gone-1": "no such game", "/digitise?album=gone-1": "no such album"}.items():
        page.goto(room.origin + address)
        expect(page.get_by_text(words)).to_be_visible()
        expect(page.get_by_role("link", name="Games")).to_be_visible()

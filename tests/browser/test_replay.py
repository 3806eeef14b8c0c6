"""The debrief: the replay page, its opening to the players, its downloads and its branches."""

import pytest
from playwright.sync_api import expect

from companion.store.home import owner_token
from tests.browser.audit import audit, key_press, tab_to
from tests.browser.room import LAPTOP, PHONE, open_paper, press
from tests.machine.home_server import HomeServer

MARKUP = "</script><img src=x onerror=alert(1)> Größe"


def block(page, pane, unit_id):
    return page.get_by_role("region", name=pane).locator(f'.troop[data-block="{unit_id}"]')


@pytest.fixture
def room(open_room):
    """In the second turn, with one of Blue's units moved in each and a note from Red."""
    room = open_room("the-crossing")
    server = room.server
    room.enemy = next(one["id"] for one in server.get("umpire")["units"] if one["side"] == "blue" and one["x_mm"])
    server.do("umpire", type="place", unit=room.enemy, x_mm=580, y_mm=20, facing_deg=0)
    server.do("umpire", type="advance", turns=1)
    server.do("umpire", type="place", unit=room.enemy, x_mm=570, y_mm=30, facing_deg=0)
    server.do("red", type="note", text=MARKUP, to=["umpire"])
    return room


def watch_the_turns(page, enemy, *sizes):
    slider = page.get_by_role("slider", name="Time")
    for place in ("580 20", "570 30"):
        slider.press("ArrowRight")
        expect(block(page, "The truth", enemy)).to_have_attribute("transform", f"translate({place}) rotate(0)")
    expect(block(page, "What a commander believed", enemy)).to_have_count(0)
    expect(page.locator(".written")).to_have_text([MARKUP])
    page.get_by_label("Commander", exact=True).select_option("blue")
    expect(block(page, "What a commander believed", enemy)).to_have_count(1)
    audit(page, *sizes)
    tab_to(page, page.get_by_role("application", name="The truth"))
    page.keyboard.press("n")
    page.keyboard.press("Enter")
    expect(page.locator(".map-note")).to_be_visible()
    key_press(page, page.get_by_role("button", name="Strength"))
    expect(page.get_by_role("img", name="Men on the map")).to_be_visible()
    audit(page, "phone")


def test_the_umpire_opens_the_replay_and_a_player_saves_it_for_the_train_home(room, browser, tmp_path):
    umpire, red = room.join("umpire", LAPTOP), room.join("red")
    red.get_by_role("button", name="Briefing").click()
    expect(red.get_by_text("until the umpire opens it")).to_be_visible()
    expect(red.get_by_role("button", name="Watch the replay")).to_have_count(0)
    open_paper(umpire, "Replay")
    press(umpire, "Open it to the players")
    press(umpire, "The game is over: open it")
    red.get_by_role("button", name="Watch the replay").first.click()
    watch_the_turns(red, room.enemy)
    press(red, "Save")
    with red.expect_download() as download:
        press(red, "Replay (HTML)")
    assert download.value.suggested_filename == "the-crossing-at-ellerbrück.html"
    download.value.save_as(tmp_path / "replay.html")
    red.get_by_role("link", name="Back to the game").click()
    expect(red.get_by_role("button", name="Dispatches")).to_be_visible()

    with browser.new_context(**PHONE, offline=True) as train:
        page, faults = train.new_page(), []
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("request", lambda one: one.url.startswith(("data:", "file:")) or faults.append(one.url))
        page.goto((tmp_path / "replay.html").as_uri())
        watch_the_turns(page, room.enemy, "phone")
        assert faults == []


def test_the_umpire_plays_on_from_an_earlier_turn(room):
    page = room.device(LAPTOP).new_page()
    page.goto(f"{room.origin}/replay#{room.server.token('umpire')}")
    press(page, "Turn after")
    press(page, "Save, branch")
    audit(page, "phone")
    press(page, "Play a branch now")
    expect(page.locator(".masthead")).to_contain_text("(from turn 1)")
    expect(page.locator(f'.troop[data-block="{room.enemy}"]')).to_have_attribute(
        "transform", "translate(580 20) rotate(0)"
    )


def test_the_owner_replays_a_game_from_the_list_and_imports_its_archive(open_room, tmp_path):
    room = open_room(server_type=lambda _: HomeServer())
    room.server.ask("owner", "/api/home/games", {"scenario": "the-ford"})
    page = room.device(LAPTOP).new_page()
    page.goto(f"{room.origin}/games#{owner_token()}")
    press(page, "Replay")
    expect(page.locator(".ground image")).to_have_count(2)
    press(page, "Save, branch")
    with page.expect_download() as download:
        press(page, "Archive (ZIP)")
    download.value.save_as(tmp_path / "game.zip")
    page.get_by_role("link", name="Games").click()
    page.get_by_role("region", name="A game from another table").locator("input").set_input_files(tmp_path / "game.zip")
    expect(page.get_by_role("button", name="Replay", exact=True)).to_have_count(2)

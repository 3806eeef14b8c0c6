import os
import shutil

from playwright.sync_api import expect

from companion.store.folder import GameFolder
from companion.store.home import new_folder, owner_token
from tests.browser.room import LAPTOP, PHONE, press, read_dispatches
from tests.faults.evening import play_turns


def test_eight_pages_of_one_browser_all_follow_the_game_and_act_in_it(skirmish):
    device = skirmish.device(PHONE)
    pages = [skirmish.join("red", device=device) for _ in range(8)]
    dispatches = [read_dispatches(page) for page in pages]
    pages[-1].get_by_role("textbox").fill("From the eighth.")
    press(pages[-1], "Send")
    for shown in dispatches:
        expect(shown.locator(".written")).to_have_text(["From the eighth."])


def test_the_list_restores_a_damaged_game_and_its_umpire_is_told_once(skirmish, new_game, skirmish_file):
    folder = GameFolder(shutil.copytree(new_game(skirmish_file), new_folder("torn").path))
    play_turns(folder, 2)
    os.truncate(folder.log_path, 5000)
    page = skirmish.device(LAPTOP).new_page()
    page.goto(f"{skirmish.origin}/games#{owner_token()}")
    expect(page.get_by_role("region", name="torn-1")).to_contain_text("it is damaged")
    press(page, "Restore and resume")
    expect(page.get_by_role("alert")).to_contain_text("restored to turn 3")
    expect(page.get_by_role("alert").locator("code")).to_have_text("damaged-1")
    press(page, "Dismiss")
    page.reload()
    expect(page.locator(".ground image")).to_be_attached()
    expect(page.get_by_role("alert")).to_have_count(0)

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.room import PHONE, block, drag, press, take_step, troops


def test_a_block_dragged_on_the_table_reaches_its_commander_through_the_camera(open_room):
    demo = open_room().watch_demo()
    umpire, red, blue = (demo.frame_locator(f'[name="{seat}"]') for seat in ("umpire", "red", "blue"))
    start = block(red, "r9").get_attribute("transform")
    drag(demo, block(demo, "r9"), 25, 0)
    expect(umpire.get_by_text("Hussars, 1st squadron moved")).to_be_visible()
    take_step(umpire, "Confirm 1 move")
    expect(umpire.locator("button.next")).to_contain_text("Release")
    expect(block(red, "r9")).to_have_attribute("transform", start)
    take_step(umpire, "Release 09:32")
    expect(block(red, "r9")).not_to_have_attribute("transform", start)

    demo.reload()
    expect(troops(blue, "blue")).to_have_count(14)
    expect(block(blue, "r9")).to_have_count(0)
    expect(troops(red, "red")).to_have_count(15)
    audit(demo, "laptop", "phone")


def test_the_demo_plays_itself_with_a_tab_for_each_seat_on_a_phone(open_room):
    demo = open_room().watch_demo(PHONE)
    press(demo, "Let it play itself")
    expect(demo.locator(".simulated").get_by_role("status")).not_to_contain_text("Drag a block")
    press(demo, "red")
    red = demo.frame_locator('[name="red"]')
    expect(red.locator(".clock")).not_to_have_text("09:30")
    expect(troops(red, "blue").first).to_be_visible()
    expect(demo.locator('[name="umpire"]')).to_be_hidden()


def test_the_demo_of_a_game_with_no_umpire_still_shows_both_sides(open_room):
    demo = open_room(None, "--rules", "hellwig").watch_demo(keeper="table")
    for seat in ("table", "red", "blue"):
        expect(troops(demo.frame_locator(f'[name="{seat}"]'), "red")).to_have_count(121)
    for side in ("red", "blue"):
        pane = demo.locator(f'[name="{side}"]').bounding_box()
        assert pane["width"] >= 320 and pane["height"] >= 640, "a side's page has less room than on a small phone"
    expect(demo.get_by_role("button", name="Throw")).to_have_count(0)

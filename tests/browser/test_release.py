from playwright.sync_api import expect

from tests.browser.room import LAPTOP, block, drag, draw_up, press, read_dispatches, release, take_step, troops


def news_for(umpire, seat):
    return umpire.get_by_role("group", name=f"News for {seat}")


def decree(umpire, unit_id, text):
    draw_up(umpire, "Decree", unit_id).get_by_label("What happens").fill(text)
    take_step(umpire, "Make the ruling")
    expect(umpire.locator(".result")).to_contain_text(text)


def test_with_no_terrain_a_first_sighting_waits_for_the_umpires_yes(skirmish):
    umpire, red = skirmish.join("umpire", LAPTOP), skirmish.join("red")
    seen_at_first = troops(red, "blue").count()
    start, end = block(umpire, "b2").bounding_box(), block(umpire, "b1").bounding_box()
    drag(umpire, block(umpire, "b2"), end["x"] - start["x"] + 60, end["y"] - start["y"])
    sighting = news_for(umpire, "Red").get_by_label("Sights Blue Reserve")
    expect(sighting).not_to_be_checked()
    expect(umpire.locator("button.next")).to_contain_text("withheld")

    take_step(umpire, "Release 09:02")
    expect(red.locator(".clock")).to_have_text("09:02")
    expect(troops(red, "blue")).to_have_count(seen_at_first)

    sighting.check()
    umpire.reload()
    expect(sighting).to_be_checked()
    release(umpire, "09:04")
    expect(troops(red, "blue")).to_have_count(seen_at_first + 1)

    skirmish.server.do("umpire", type="place", unit="b2", x_mm=560, y_mm=60)
    expect(red.locator(".troop.remembered")).to_have_count(1)
    expect(red.locator(".tag.remembered")).to_contain_text("seen 09:04")


def test_news_can_be_struck_out_added_to_and_withdrawn(skirmish):
    umpire, red = skirmish.join("umpire"), skirmish.join("red")
    decree(umpire, "r1", "The colonel is drunk.")
    decree(umpire, "r2", "The powder is wet.")
    news = news_for(umpire, "Red")
    news.get_by_label("The colonel is drunk.").uncheck()
    line = umpire.get_by_role("group", name="Line for Red")
    expect(line).to_contain_text("1 report · 1 withheld")
    line.locator("summary").first.click()
    line.get_by_label("Add a line for Red").fill("Dust on the high road.")

    umpire.get_by_text("Other ways to go on").click()
    press(umpire, "Release, and stay at 09:00")
    dispatches = read_dispatches(red)
    expect(dispatches.locator(".written")).to_have_text(["Dust on the high road.", "The powder is wet."])
    expect(red.locator(".clock")).to_have_text("09:00")
    expect(umpire.locator(".added")).to_have_count(0)

    umpire.get_by_role("button", name="Undo decree").click()
    expect(line).to_contain_text("withdrawn")
    expect(red.locator(".withdrawn")).to_have_count(0)
    release(umpire, "09:02")
    expect(red.locator(".withdrawn")).to_contain_text("The powder is wet.")


def test_moves_run_together_are_released_once_and_his_look_at_her_page_is_hers(skirmish):
    umpire, red = skirmish.join("umpire", LAPTOP), skirmish.join("red")
    drag(umpire, block(umpire, "r2"), -60, 0)
    umpire.get_by_text("Other ways to go on").click()
    press(umpire, "10 min")
    expect(umpire.locator(".clock")).to_have_text("09:10")

    umpire.locator(".chip", has_text="Red").click()
    hers = umpire.get_by_role("dialog", name="What Red sees")
    expect(hers.locator(".clock")).to_have_text("09:00")
    expect(block(hers, "r2")).to_have_attribute("transform", block(red, "r2").get_attribute("transform"))
    expect(hers.locator(".troop")).to_have_count(red.locator(".troop").count())
    press(hers, "Ready")
    expect(umpire.get_by_role("alert")).to_contain_text("only looking")
    press(umpire, "Back to the truth")

    umpire.reload()
    take_step(umpire, "Release 09:10")
    expect(red.locator(".clock")).to_have_text("09:10")

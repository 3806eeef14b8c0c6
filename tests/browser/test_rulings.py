from playwright.sync_api import expect

from tests.browser.room import LAPTOP, block, draw_up, press, region, take_step
from tests.served import wait_for


def latest_ruling(room):
    return wait_for(lambda: room.server.get("umpire")["rulings"])[-1]


def test_the_keypad_gives_the_faces_and_an_undone_ruling_is_offered_them_again(skirmish):
    umpire = skirmish.join("umpire")
    card = draw_up(umpire, "Fire", "r1", "b1")
    expect(card.get_by_label("Range in paces")).to_have_value("170.7")
    press(card, "Keypad")
    press(card, "5")
    assert latest_ruling(skirmish)["dice"] == [5]
    lost = skirmish.server.unit("b1")["lost"]
    assert lost > 0

    umpire.get_by_role("button", name="Undo fire of Red Fusiliers").click()
    expect(umpire.locator(".result")).to_have_count(0)
    assert skirmish.server.unit("b1")["lost"] == 0
    press(draw_up(umpire, "Fire", "r1", "b1"), "Use the same faces: 5")
    assert latest_ruling(skirmish)["dice"] == [5]
    assert skirmish.server.unit("b1")["lost"] == lost


def test_the_computer_rolls_for_several_firers_when_asked(skirmish):
    umpire = skirmish.join("umpire", LAPTOP)
    block(umpire, "r1").click()
    press(umpire, "Add troops")
    block(umpire, "r2").click()
    press(umpire, "Done adding")
    block(umpire, "b1").click()
    expect(region(umpire, "Selection")).to_contain_text("171 paces")
    press(region(umpire, "Selection"), "Fire")
    expect(umpire.locator("button.next")).to_contain_text("Roll 2 dice")
    assert skirmish.server.get("umpire")["rolls"] == []

    take_step(umpire, "Roll 2 dice")
    expect(umpire.locator(".result .die")).to_have_count(2)
    assert latest_ruling(skirmish)["units"] == ["r1", "r2"]
    assert skirmish.server.get("umpire")["held"]


def test_he_can_overrule_the_map_or_decree_and_a_bad_figure_stays_as_typed(skirmish):
    skirmish.tolerated = "status of 400"
    umpire = skirmish.join("umpire", LAPTOP)
    card = draw_up(umpire, "Fire", "r1", "b1")
    paces = card.get_by_role("textbox", name="Range in paces")
    paces.fill("far")
    expect(card.get_by_role("status")).to_contain_text("“Range in paces” is 'far'")
    expect(umpire.locator("button.next")).to_be_disabled()
    expect(paces).to_have_value("far")

    paces.fill("50")
    card.get_by_text("More", exact=True).click()
    card.locator('[name="slope"]').fill("12")
    card.get_by_text("Decree the result").click()
    card.locator('[name="lost"]').fill("40")
    take_step(umpire, "Make the ruling")
    ruling = latest_ruling(skirmish)
    assert (ruling["args"]["range"], ruling["args"]["slope"], ruling["dice"]) == (50, 12, [])
    assert skirmish.server.unit("b1")["lost"] == 40


def test_a_side_answers_a_rulings_question_and_the_turn_is_then_held_again(skirmish):
    umpire, blue = skirmish.join("umpire", LAPTOP), skirmish.join("blue")
    card = draw_up(umpire, "Close combat", "r1", "b1")
    card.locator('[name="response"]').select_option("ask")
    take_step(umpire, "Put the question")
    take_step(umpire, "Release, and ask Blue")
    question = blue.get_by_role("alert")
    expect(question).to_contain_text("What are your orders?")
    question.get_by_role("button").first.click()

    expect(umpire.locator("button.next")).to_contain_text("Roll 1 die")
    wait_for(lambda: skirmish.server.get("umpire")["held"])
    take_step(umpire, "Roll 1 die")
    assert latest_ruling(skirmish)["procedure"] == "melee"

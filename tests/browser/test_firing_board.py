"""A fire of Livermore's, pegged out on the page and on a simulated board."""

from contextlib import closing

from playwright.sync_api import expect

from companion.sim.pegboard import SimulatedPegboard
from tests.browser.audit import audit, tab_to
from tests.browser.keys import keys
from tests.browser.room import LAPTOP, PHONE, open_paper, press, region
from tests.served import wait_for


def draft_a_fire(room, kind):
    room.server.do("umpire", type="dice-source", source="keypad")
    umpire = room.join("umpire", kind)
    open_paper(umpire, "Rules")
    press(region(umpire, "Rules"), "Fire")
    form = region(umpire, "Ruling")
    form.locator('[name="range"]').fill("500")
    form.locator('[name="units"]').fill("4")
    form.locator('[name="minutes"]').fill("2")
    card = umpire.locator(".card.pegging")
    card.get_by_text("On the Firing Board: 3.5, exactly 3.6").click()
    return umpire, form, card


def test_he_steps_through_the_moves_pegs_it_himself_and_the_tallies_follow(open_room):
    room = open_room("the-rear-guard")
    umpire, form, card = draft_a_fire(room, PHONE)
    advice = card.locator(".advice")
    expect(advice).to_contain_text("Put the peg in 0.45.")
    expect(card.get_by_role("button", name="Use my peg")).to_be_disabled()
    press(card, "Peg it for me")
    expect(advice).to_contain_text("Move the peg 12 holes on, to 1.8.")
    press(card, "Next")
    expect(card.locator('[data-light="blue"]')).to_have_accessible_name("Computing table 3.5")
    audit(umpire, "phone")
    tab_to(umpire, card.locator('[data-light="blue"]'))
    keys(umpire, "ArrowDown", "ArrowRight", "ArrowRight", "ArrowUp", "Enter")
    expect(advice).to_contain_text("The peg is misplaced, in 4.5. It belongs 2 holes back, in 3.5.")
    expect(card.get_by_role("button", name="Use my peg: 4.5")).to_be_enabled()
    keys(umpire, "ArrowUp", "Tab")
    expect(card.get_by_role("button", name="Use my peg: 4.5")).to_be_focused()
    keys(umpire, "Enter")
    expect(advice).to_contain_text("The peg is right, in 4.5.")
    press(form, "3")
    expect(advice).to_contain_text("Chance Move the peg 2 holes on, to 5.5.")
    ruling = room.server.get("umpire")["rulings"][-1]
    assert (ruling["result"]["casualties"], ruling["result"]["moves"][-2]["label"]) == (5.5, "Your peg")

    room.server.do("umpire", type="rule", procedure="fire", unit="b-k", target="r3-4", args={"pegged": 69}, dice=[1])
    room.server.do("umpire", type="advance", time="10:31")
    open_paper(umpire, "Boards")
    board = region(umpire, "Firing Board")
    for name in ("Hour 10", "Twenties 20", "Minutes 11"):
        expect(board.get_by_role("button", name=name, exact=True)).to_have_attribute("data-marked", "")
    losses = region(board, "Tally of losses").get_by_role("listitem").filter(has_text="Red infantry")
    for name in ("Men 2", "Scores 5"):
        expect(losses.get_by_role("img", name=name)).to_be_visible()
    board.get_by_label("Show the moves of a ruling").select_option("0")
    expect(board.get_by_role("row", name="Your peg")).to_contain_text("+2")
    audit(umpire)
    assert umpire.evaluate("document.querySelector('.leaf').scrollWidth") <= umpire.viewport_size["width"]


def test_the_real_board_is_lit_for_a_draft_and_its_one_peg_is_taken_into_a_pending_ruling(open_room):
    with closing(SimulatedPegboard()) as board:
        board.start()
        room = open_room("the-rear-guard", "--serial", board.port)
        umpire, form, card = draft_a_fire(room, LAPTOP)

        def shows(lights):
            wait_for(lambda: {hole: one for hole, one in board.lit.items() if one != "green"} == lights)

        shows({(3, 3): "blue"})
        press(form, "Tray")
        umpire.locator("button.next").click()
        expect(region(umpire, "Pending ruling")).to_be_visible()
        board.peg([(5, 2), (5, 3)])
        expect(card).to_contain_text("More than one peg")
        expect(card.get_by_role("button", name="Use my peg")).to_be_disabled()
        board.peg([(5, 2)])
        press(card, "Use my peg: 4")
        expect(card).to_contain_text("The ruling takes your peg, in hole 52.")
        room.server.do("umpire", type="roll", values=[2])
        shows({(5, 3): "blue"})
        assert room.server.get("umpire")["rulings"][-1]["result"]["casualties"] == 4.5

        lines = [{"unit": "b-k", "target": "r3-4"}, {"unit": "r-a", "target": "b-k"}]
        room.server.do("umpire", type="rule", procedure="fire", lines=lines)
        shows({(4, 1): "blue"})
        card.get_by_label("Line of fire").select_option(index=1)
        shows({(4, 0): "blue"})
        press(umpire, "Blank the screen")
        shows({})

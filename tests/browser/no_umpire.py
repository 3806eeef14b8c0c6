"""Two players and a laptop, as the manual's pages for the games with no umpire begin."""

from playwright.sync_api import expect

from companion.store.home import owner_token
from tests.browser.audit import audit, key_press
from tests.browser.room import LAPTOP, PHONE, region
from tests.machine.home_server import HomeServer


def key(page, name, within=None):
    """Presses a button, by the keyboard alone."""
    button = (within or page).get_by_role("button", name=name, exact=True)
    expect(button).to_be_enabled()
    key_press(page, button)


def begin(open_room, scenario, to_the_seats):
    """From an empty list of games to the table's page and two phones that have scanned its codes."""
    room = open_room(server_type=lambda _: HomeServer())
    table = room.device(LAPTOP).new_page()
    table.goto(f"{room.origin}/games#{owner_token()}")
    key(table, "Start", region(table, scenario))
    key(table, to_the_seats)
    seats, phones = region(table, "Seats"), []
    for side in ("Red", "Blue"):
        key(table, side, seats)
        expect(seats.locator("figcaption")).to_contain_text(side)
        phones.append(room.device(PHONE).new_page())
        phones[-1].goto(seats.locator("figcaption a").inner_text())
        expect(phones[-1].get_by_role("heading", level=1)).to_contain_text(side)
    audit(table, "laptop")
    key(table, "Red", seats)
    expect(seats).to_contain_text("Somebody is playing this seat")
    expect(seats.locator("figcaption")).to_have_count(0)
    table.keyboard.press("Escape")
    expect(seats).to_have_count(0)
    return table, *phones


def go_on_from_the_end(table, phones):
    """Both sides open the replay, and the table finds its way back to the list."""
    for phone in phones:
        key(phone, "Agree to open it")
        key(phone, "The game is over: open it")
    expect(phones[-1].get_by_role("button", name="Watch the replay")).to_be_visible()
    key_press(table, table.get_by_role("button", name="Start another game"))
    expect(table.get_by_role("button", name="Go to the table")).to_be_visible()

"""What somebody with no pointer does on a page."""

from playwright.sync_api import expect

from tests.browser.audit import key_press, tab_to

MOST_STOPS = 12


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def choose(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    expect(button).to_be_enabled()
    key_press(page, button)


def aim(page, name, key="l"):
    """Jumps from label to label, or with N from piece to piece, until the crosshair names this one."""
    tab_to(page, page.get_by_role("application", name="Map"))
    for _ in range(MOST_STOPS):
        keys(page, key)
        if page.locator(".keys strong").all_inner_texts() == [name]:
            return
    raise AssertionError(f"{key} does not reach {name}")


def go_on(page, label):
    step = page.locator("button.next", has_text=label)
    expect(step).to_be_enabled()
    keys(page, "g")
    expect(step).to_be_focused()
    keys(page, "Enter")

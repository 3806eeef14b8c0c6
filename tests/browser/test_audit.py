"""The audit passes a sound page, and fails each kind of fault."""

import pytest

from tests.browser.audit import audit, key_press

PAGE = '<!doctype html><html lang="en"><title>Page</title><main><h1>Page</h1>{}</main>'


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        yield page


def test_a_sound_page_passes_and_is_worked_by_keys(page):
    page.set_content(PAGE.format("<button>First</button><button onclick=\"this.textContent = 'Done'\">Go</button>"))
    audit(page)
    key_press(page, page.get_by_role("button", name="Go"))
    assert page.get_by_role("button").all_inner_texts() == ["First", "Done"]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("<input>", "label"),
        ('<p style="color: #ccc">Pale</p>', "color-contrast"),
        ('<p style="width: 600px">Wide</p>', r"\[phone\] the page scrolls sideways"),
        ('<p>{"error": "no"}</p>', "the page says"),
        ('<p onclick="0">Tap</p>', "no key"),
    ],
)
def test_a_fault_is_found(page, body, said):
    page.set_content(PAGE.format(body))
    with pytest.raises(AssertionError, match=said):
        audit(page)

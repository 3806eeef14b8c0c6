import pytest

from tests.rules.totten.field import Field, piece


def order(field, unit="r"):
    field.do("red", type="dispatch", kind="order", unit=unit, text="Advance.")
    return field.view("umpire")["dispatches"][-1]["id"]


@pytest.mark.parametrize("start_minute", [480, 24 * 60 - 2])
def test_an_order_changed_with_no_news_since_the_last_is_pointed_out(start_minute):
    field = Field(piece("r", 100), piece("r2", 100, 130), piece("b", 700), start_minute=start_minute)

    def unwarranted():
        return field.panel("table_a")["unwarranted"]

    order(field)
    order(field)
    assert unwarranted() == []
    field.go_on()
    order(field, "r2")
    changed = order(field)
    assert unwarranted() == [changed]
    field.go_on()
    assert unwarranted() == []
    field.do("umpire", type="post", to="red", kind="report", text="Dust to the east.")
    field.go_on()
    order(field)
    assert unwarranted() == []

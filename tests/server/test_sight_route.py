import pytest

from companion import api
from tests.browser.skirmish import write_skirmish
from tests.served import Served


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sight")
    api.new_game(write_skirmish(folder), folder / "game")
    with Served(folder / "game") as served:
        yield served


def test_the_umpire_is_told_why_with_the_ground_between(served):
    served.do("umpire", type="place", unit="r1", x_mm=340, y_mm=280)
    served.do("umpire", type="place", unit="b1", x_mm=460, y_mm=280)
    served.do("umpire", type="draw", kind="contour", height_m=20, points=[[400, 200], [400, 360]])
    line = served.get("umpire", "/api/sight?unit=r1&target=b1")
    assert (line["seen"], line["cause"]) == (False, "crest")
    assert (line["stopped_paces"], max(line["ground_m"])) == pytest.approx((640, 20), rel=0.03)


@pytest.mark.parametrize(
    ("seat", "query", "status"),
    [
        ("red", "unit=r1&target=b1", 403),
        ("red", "", 403),
        ("umpire", "unit=r1", 400),
        ("umpire", "unit=r1&target=x", 409),
    ],
)
def test_a_player_or_a_faulty_question_is_refused(served, seat, query, status):
    assert served.ask(seat, f"/api/sight?{query}")[0] == status

import pytest

from companion.errors import BadInput, Forbidden, Refused
from companion.game.post.drafting import Wanted, draft
from companion.game.post.troop_news import news_of
from tests.game.two_commanders import Field
from tests.tabletop import Tabletop, square, unit

ARROW = [[[500, 100], [600, 200]]]


def ordered(table=None, **fields):
    """4,267 paces at 450 a minute: ten minutes."""
    table = table or Field()
    table.do("red", type="dispatch", **{"to": "vanguard", "text": "Take the mill.", "sketch": ARROW} | fields)
    return table


def test_a_dispatch_comes_after_its_ride_with_writer_place_and_times():
    table = ordered()
    assert table.dispatch["due"] == "08:10"
    table.go_on(8)
    assert not table.received("vanguard")
    assert table.dispatch["courier"] == [420, 100]
    table.go_on(4)
    (got,) = table.received("vanguard")
    wanted = {"text": "Take the mill.", "from": "red", "place": [100, 100], "time": "08:00", "received": "08:10"}
    assert got.items() >= wanted.items() and got["sketch"] == ARROW


def test_the_rules_give_the_couriers_pace():
    assert ordered(Field(rules="reisswitz")).dispatch["due"] == "08:12"


def line(kind, *points):
    return {"type": "Feature", "properties": {"kind": kind}, "geometry": {"type": "LineString", "coordinates": points}}


def test_a_courier_goes_round_water_and_over_a_bridge():
    river = [square(300, y_mm, 15, "water") for y_mm in range(0, 620, 30)]
    bridge = line("bridge", [280, 400], [320, 400])
    over_the_bridge = ordered(Field([*river, bridge])).dispatch
    assert over_the_bridge["due"] == "08:18"
    assert any(abs(y_mm - 400) < 10 for _, y_mm in over_the_bridge["way"])
    assert "none by land" in ordered(Field(river)).dispatch["working"][0]["text"]


def test_within_talking_distance_it_is_immediate_even_in_a_held_turn():
    table = Field()
    table.place("colonel", 105, 100)
    table.umpire("hold")
    table.place("colonel", 500, 100)
    assert [one["received"] for one in ordered(table).received("vanguard")] == ["08:00"]


def test_a_held_turn_delivers_nothing_until_the_release():
    table = ordered()
    table.umpire("hold")
    table.go_on(10)
    assert not table.received("vanguard") and len(table.news("vanguard", "dispatch")) == 1
    table.umpire("release")
    assert len(table.received("vanguard")) == 1


@pytest.mark.parametrize(
    "fate", [{"fate": "lose"}, {"fate": "intercept"}, {"delay_minutes": 60}, {"text": "Burn the mill."}]
)
def test_a_writer_cannot_tell_what_became_of_hers(fate):
    untouched, touched = ordered(), ordered()
    touched.tamper(**fate)
    for table in (untouched, touched):
        table.go_on(20)
    assert touched.raw_view("red") == untouched.raw_view("red")
    assert touched.raw_view("vanguard") != untouched.raw_view("vanguard")


def test_an_altered_dispatch_reads_as_if_it_had_been_written_so():
    altered, honest = ordered(), ordered(text="Burn the mill.")
    altered.tamper(text="Burn the mill.")
    for table in (altered, honest):
        table.go_on(10)
    assert altered.raw_view("vanguard") == honest.raw_view("vanguard")


def test_a_forged_order_reads_as_a_true_one():
    forged, honest = Field(), ordered()
    forged.umpire("post", to="vanguard", text="Take the mill.", sketch=ARROW, false=True, **{"from": "red"})
    for table in (forged, honest):
        table.go_on(10)
    assert forged.raw_view("vanguard") == honest.raw_view("vanguard")
    assert not forged.view("red")["reports"]


def test_a_captured_dispatch_goes_to_the_enemy_without_a_name():
    table = ordered()
    table.tamper(fate="intercept")
    (got,) = table.received("blue")
    assert (got["seal"], got["text"], got["from"]) == ("captured", "Take the mill.", None)
    assert b"vanguard" not in table.raw_view("blue").lower()
    with pytest.raises(Refused, match="has that dispatch already"):
        table.tamper(fate="lose")


def test_a_delay_adds_to_the_ride_and_a_detour_lengthens_it():
    table = ordered()
    table.tamper(delay_minutes=15)
    assert table.dispatch["due"] == "08:25"
    table.tamper(via=[[100, 400]])
    assert table.dispatch["due"] == "08:19"


def test_sealed_orders_open_at_their_hour():
    table = ordered(opens="08:30")
    table.go_on(20)
    assert [one["seal"] for one in table.received("vanguard")] == ["whole"]
    assert b"mill" not in table.raw_view("vanguard") and b"sketch" not in table.raw_view("vanguard")
    table.go_on(10)
    assert table.received("vanguard")[-1].items() >= {"text": "Take the mill.", "received": "08:30"}.items()


def test_undo_leaves_her_order_and_takes_back_its_loss():
    table = Field()
    table.place("b1", 700, 550)
    ordered(table).tamper(fate="lose")
    table.umpire("undo")
    table.umpire("undo")
    table.go_on(10)
    assert len(table.received("vanguard")) == 1


def test_undoing_the_time_withdraws_a_dispatch_and_it_comes_again():
    table = ordered()
    table.umpire("hold")
    table.go_on(10)
    table.place("b1", 700, 550)
    table.umpire("release")
    delivered = table.raw_view("vanguard")
    table.umpire("undo")
    assert table.raw_view("vanguard") == delivered
    table.umpire("undo")
    assert [one["withdrawn"] for one in table.received("vanguard")] == [True]
    table.go_on(10)
    table.restart()
    assert [one["withdrawn"] for one in table.received("vanguard")] == [True, False]


def test_the_last_written_order_that_has_come_is_a_bodys_standing_order():
    table = ordered(to=None, unit="picket", text="Stay.")
    table.go_on(10)
    ordered(table, to=None, unit="picket", text="Come back.")

    def standing():
        return [one["text"] for one in table.view("umpire")["dispatches"] if one["standing"]]

    assert standing() == ["Stay."]
    table.go_on(10)
    assert standing() == ["Come back."]


def test_the_umpire_sees_who_has_not_sent_orders_in_this_turn():
    def sent():
        return [one["seat"] for one in table.view("umpire")["commanders"] if one["ordered"]]

    table = ordered()
    table.umpire("post", unit="b1", paper=True, **{"from": "blue"})
    assert sent() == ["red", "blue"]
    table.go_on(2)
    assert sent() == []


def test_she_can_write_only_to_her_side_and_troops_that_she_believes_in():
    table = Field()
    table.umpire("disband", units=["hussars"])
    ordered(table, to=None, unit="hussars")
    assert table.dispatch["due"] is None

    def refusal(**addressee):
        with pytest.raises(Refused) as refused:
            ordered(table, **addressee)
        return str(refused.value)

    assert refusal(to=None, unit="b1") == refusal(to=None, unit="nobody")
    assert refusal(to="blue") == refusal(to="blew")
    with pytest.raises(BadInput, match="blank"):
        ordered(table, text=" ", sketch=[])
    with pytest.raises(Forbidden):
        table.do("red", type="tamper", dispatch="2", fate="lose")


def test_a_paper_note_needs_no_words():
    table = Field()
    table.umpire("post", to="vanguard", paper=True, **{"from": "red"})
    table.go_on(10)
    assert table.dispatch.items() >= {"paper": True, "state": "read", "received": "08:10"}.items()


def sighted_by_the_picket():
    table = Field()
    table.umpire("hold")
    table.place("b2", 200, 500)
    return table


def test_an_outpost_reports_by_courier_once():
    table = sighted_by_the_picket()
    (drafted,) = table.news("red", "outpost")
    assert drafted["text"] == "Name of picket: We see the enemy: cavalry about 1,100 paces to the east."
    table.umpire("release")
    table.go_on(8)
    assert not table.view("red")["sightings"]
    table.place("b2", 210, 500)
    table.go_on(12)
    (told,) = table.view("red")["sightings"]
    assert told.items() >= {"x_mm": 200, "time": "08:00", "source": "Name of picket", "words": "cavalry"}.items()
    assert len(table.view("umpire")["dispatches"]) == 1 and not table.received("vanguard")


def test_an_outposts_report_can_be_struck_out():
    table = sighted_by_the_picket()
    table.umpire("release", strike=[table.news("red", "outpost")[0]["id"]])
    table.go_on(20)
    assert not table.received("red")


def test_a_false_report_has_the_very_bytes_of_a_true_one():
    true, false = sighted_by_the_picket(), Field()
    true.umpire("release")
    troops = [{"kind": "cavalry", "x_mm": 200.2, "y_mm": 500}]
    text = draft(false.game, false.state, Wanted(unit="picket", troops=troops))["text"]
    false.umpire("post", to="red", from_unit="picket", kind="report", text=text, troops=troops, false=True)
    for table in (true, false):
        table.go_on(10)
    assert true.view("red")["sightings"] and false.raw_view("red") == true.raw_view("red")


def test_a_report_that_arrives_now_is_dated_back_by_its_ride():
    table = Field()
    table.go_on(10)
    table.go_on(10)
    table.umpire("post", to="red", from_unit="picket", kind="report", text="All quiet.", arrives_now=True)
    assert table.received("red")[0].items() >= {"time": "08:10", "received": "08:20"}.items()


def test_news_of_a_distant_fight_rides_to_those_troops_own_commander():
    table = Field()
    table.place("picket", 120, 500)
    table.umpire("rule", procedure="decree", unit="picket", args={"text": "Their powder is wet."})
    assert not table.received("red") and table.known("red", "picket")["x_mm"] == 100
    table.go_on(10)
    assert [one["text"] for one in table.received("red")] == ["Their powder is wet."]
    assert table.known("red", "picket").items() >= {"x_mm": 120, "source": "Name of picket"}.items()
    assert not table.received("vanguard")


@pytest.mark.parametrize("rules", ["reisswitz", "livermore"])
def test_each_party_reports_under_its_own_names_whatever_they_are(rules):
    units = [unit("r1", "red", 100, 100), unit("r2", "red", 100, 500), unit("b1", "blue", 120, 100)]
    units += [unit("b2", "blue", 120, 500)]
    units[0]["name"], units[1]["name"] = "Guards: 1st", "Guards: 2nd"
    table = Tabletop(units, rules=rules, apart=True)
    table.do("umpire", type="rule", procedure="fire", lines="all", dice="auto")
    firing = {one["text"] for one in table.view("umpire")["dispatches"] if "firing" in one["text"]}
    assert {"Guards: 1st: firing on the enemy.", "Guards: 2nd: firing on the enemy."} < firing


def test_names_with_commas_do_not_run_together():
    table = Tabletop([unit(f"r{n}", "red", 100, 100 * n) | {"name": f"Company {n}, 4th Foot"} for n in (1, 2)])
    report = news_of(table.world, table.world.on_map(), "under fire")
    assert report.text == "Company 1, 4th Foot; Company 2, 4th Foot: under fire."


def test_running_on_stops_when_a_dispatch_falls_due():
    table = ordered()
    table.umpire("run-on")
    assert table.view("umpire")["time"] == "08:10"


def test_a_dispatch_from_off_the_map_waits_for_the_umpire():
    table = Field()
    table.umpire("remove", unit="main")
    ordered(table).go_on(60)
    assert table.dispatch["due"] is None and not table.received("vanguard")
    table.tamper(fate="deliver")
    assert len(table.received("vanguard")) == 1


def test_a_struck_out_report_stays_so_when_another_step_is_undone():
    table = sighted_by_the_picket()
    table.place("b1", 700, 550)
    table.umpire("release", strike=[table.news("red", "outpost")[0]["id"]])
    table.umpire("undo")
    table.go_on(20)
    assert not table.received("red")


def test_an_altered_report_does_not_bring_the_truth_with_it():
    def believed(**alteration):
        table = Field()
        table.umpire("amend", unit="picket", strength={"lost": 2})
        table.umpire("post", to="red", from_unit="picket", kind="report", text="We are cut to pieces.")
        if alteration:
            table.tamper(**alteration)
        table.go_on(10)
        return table.known("red", "picket")

    before = Field().known("red", "picket")["condition"]
    assert believed()["condition"] != before == believed(text="All is well.")["condition"]
    assert believed(text="All is well.")["source"] == believed()["source"]


@pytest.mark.parametrize("x_mm", [140, 200, 275])
def test_an_invented_enemy_is_worded_as_a_real_one_at_that_distance(x_mm):
    table = Field()
    table.place("b2", x_mm, 500)
    invented = Wanted(unit="picket", troops=[{"kind": "cavalry", "x_mm": x_mm, "y_mm": 500}])
    assert draft(table.game, table.state, invented) == draft(table.game, table.state, Wanted(unit="picket"))


def test_nothing_is_dated_before_the_game_or_between_its_turns():
    table = Field()
    table.umpire("post", to="red", from_unit="picket", kind="report", text="First.", arrives_now=True)
    table.umpire("turn-length", minutes=15)
    table.umpire("advance", turns=1)
    table.umpire("advance", turns=1)
    table.umpire("post", to="red", from_unit="picket", kind="report", text="Second.", arrives_now=True)
    assert [one["time"] for one in table.received("red")] == ["08:00", "08:15"]


def test_a_seal_that_she_holds_opens_whatever_is_struck_out():
    table = ordered(opens="08:30")
    table.go_on(20)
    table.umpire("hold")
    table.go_on(10)
    table.umpire("release", strike=[f"vanguard/dispatch/{table.dispatch['id']}"])
    assert table.received("vanguard")[-1]["text"] == "Take the mill."
    with pytest.raises(BadInput, match="past 08:00"):
        ordered(table, opens="08:00")


def test_setting_the_clock_back_strands_no_courier_and_revives_no_order():
    table = Field()
    table.umpire("advance", time="14:00")
    ordered(table)
    ordered(table, to=None, unit="guard", text="Old.")
    table.go_on(2)
    table.umpire("advance", time="09:00")
    ordered(table, to=None, unit="guard", text="New.")
    table.go_on(10)
    assert len(table.received("vanguard")) == 1
    assert [one["text"] for one in table.view("umpire")["dispatches"] if one["standing"] and one["unit"]] == ["New."]


def test_undoing_a_hidden_step_does_not_make_an_outpost_write_later():
    table = sighted_by_the_picket()
    table.place("b1", 700, 550)
    table.umpire("release")
    table.umpire("hold")
    table.umpire("undo")
    table.go_on(20)
    table.umpire("release")
    assert [one["time"] for one in table.received("red")] == ["08:00"]


def test_an_outpost_does_not_wait_for_the_end_of_a_long_hold():
    table = Field([square(800, 20, 5)])
    table.umpire("hold")
    table.go_on(4)
    table.place("b2", 200, 500)
    table.go_on(4)
    table.place("b2", 800, 500)
    table.go_on(20)
    table.umpire("release")
    assert [(one["time"], one["received"]) for one in table.received("red")] == [("08:04", "08:14")]


def test_each_commander_hears_only_of_her_own_troops_in_fire_on_the_whole_field():
    table = Field(rules="reisswitz")
    table.umpire("hand-over", units=["guard"], seat="vanguard")
    table.place("guard", 500, 150, facing_deg=90)
    table.umpire("add", units=[unit("b3", "blue", 520, 150)])
    table.place("b1", 120, 500, facing_deg=270)
    table.umpire("rule", procedure="fire", lines=[{"unit": "b1"}, {"unit": "b3"}], dice=[3, 3])
    table.go_on(20)
    heard = {seat: " ".join(one["text"] for one in table.received(seat)) for seat in ("red", "vanguard")}
    assert "Name of picket: " in heard["red"] and "guard" not in heard["red"]
    assert "Name of guard: " in heard["vanguard"] and "picket" not in heard["vanguard"]


def test_a_commander_who_is_off_the_map_still_gets_her_troops_reports():
    table = Field()
    table.umpire("station", seat="red", unit="guard")
    table.umpire("remove", unit="guard")
    table.umpire("rule", procedure="decree", unit="picket", args={"text": "The guard is gone."})
    assert [one["text"] for one in table.received("red")] == ["The guard is gone."]

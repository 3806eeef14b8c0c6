import pytest

from companion import rules
from companion.errors import BadInput
from companion.game.ruling.tables import Figure, Tables


@pytest.fixture
def tables():
    cited = {"mark": "sourced", "source": "The book"}
    return Tables({"fire.rows": Figure(value=[[1, 2], [3, 4]], **cited), "per": Figure(value=5, least=1, **cited)})


def test_a_clubs_figure_is_never_passed_off_as_history(tables):
    figure = tables.overridden({"fire": {"rows": [[9, 2], [3, 4]]}}, "club.toml")["fire.rows"]
    assert (figure.value[0][0], figure.mark, figure.caveat) == (9, "reconstructed", "house rule")


def test_the_owner_of_a_book_can_cite_it(tables):
    figure = tables.overridden({"per": {"value": 6, "mark": "sourced", "source": "Page 12"}}, "club.toml")["per"]
    assert (figure.value, figure.mark, figure.source, figure.caveat) == (6, "sourced", "Page 12", None)


def test_a_changed_figure_in_a_copy_of_the_standard_file_does_not_keep_the_standard_mark():
    copied = {"sources": {"mosher": {"title": "An article"}}}
    copied["turn"] = {"minutes": {"value": 5, "least": 0.1, "mark": "sourced", "source": "mosher"}}
    figure = rules.load("free", copied).tables["turn.minutes"]
    assert (figure.value, figure.mark, figure.caveat) == (5, "reconstructed", "house rule")


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"fire": {"row": 1}}, "did you mean `fire.rows`"),
        ({"fire": {"rows": [[1, 2], [3]]}}, "a list of 2"),
        ({"fire": {"rows": [[1, 2], [3, "four"]]}}, "needs a number"),
        ({"per": 0}, "from 1"),
        ({"per": float("nan")}, "needs a number"),
        ({"per": {"value": 6, "mark": "sourced"}}, "no source"),
    ],
)
def test_a_figure_that_the_rules_cannot_use_is_refused(tables, given, said):
    with pytest.raises(BadInput, match=said):
        tables.overridden(given, "club.toml")

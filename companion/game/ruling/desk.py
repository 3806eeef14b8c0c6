"""What a procedure has to hand: the tables, the answers so far, and a sheet for its working."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate

from companion.errors import BadInput
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import Provenance, Step
from companion.game.values import Json, Value, hint

Worth = Callable[[int, int], Fraction | int]
"""What a face adds to a throw, given which die of it that is, from 0, and the face."""


class Question(Value):
    """A request for dice, or for one side's choice."""

    prompt: str
    dice: int = 0
    sides: int = 6
    ordered: bool = False
    """It matters which die shows which face: the large one comes first."""
    ways: tuple[tuple[int, ...], ...] = ()
    """For each die, how often each face comes, if it is the one that a player kept of several throws."""
    side: str | None = None
    """Whose choice it is; None for the umpire's. That side is shown the prompt and the options."""
    options: tuple[str, ...] = ()

    def thrown_by(self, die: Callable[[int], int]) -> tuple[int, ...]:
        """The computer's answer, from its throw of a fair die with any number of sides."""
        if not self.ways:
            return tuple(die(self.sides) for _ in range(self.dice))
        return tuple(bisect_left(list(accumulate(ways)), die(sum(ways))) + 1 for ways in self.ways)


class Unanswered(Exception):
    """The procedure has run out of answers. It will be run again from the top when there is one more."""

    def __init__(self, question: Question, worth: Worth | None = None, likely: str | None = None) -> None:
        super().__init__(question.prompt)
        self.question, self.worth, self.likely = question, worth, likely


class Desk:
    def __init__(self, tables: Tables, faces: Sequence[int] = (), choices: Iterable[str] = ()) -> None:
        self.tables = tables
        self.working: list[Step] = []
        self.summary = ""
        """The result in one line, for the umpire."""
        self.outcome = ""
        """The result as the chances list it, if the summary tells apart more than matters."""
        self.amount: tuple[float, str] | None = None
        """The result as a number of something, such as men. The chances are put in its order, and give its mean."""
        self.thrown: list[int] = []
        self.chosen: list[str] = []
        self.blank_at: int | None = None
        self.standing: tuple[int, Hashable] | None = None
        self._faces = faces
        self._choices = iter(choices)

    def note(
        self, label: str, text: str, by: Provenance, argument: str | None = None, figures: dict[str, Json] | None = None
    ) -> None:
        """Add a line of working, marked as the figure `by` that it rests on."""
        cited: dict[str, Json] = {"mark": by.mark, "source": by.source, "caveat": by.caveat}
        self.working.append(Step(label=label, text=text, argument=argument, figures=figures, **cited))

    def hindrance(self, text: str, by: Provenance) -> None:
        """Add a reason not to make this ruling. It forbids nothing, but strikes a line out of the whole field."""
        self.note("Remark", text, by)
        self.working[-1] = self.working[-1].but(hinders=True)

    def dice(
        self,
        count: int,
        prompt: str,
        sides: int = 6,
        ordered: bool = False,
        worth: Worth | None = None,
        ways: Sequence[Sequence[int]] = (),
    ) -> list[int]:
        """Give `worth` if only its sum decides the outcome: the chances then try one throw for each sum."""
        faces = list(self._faces[len(self.thrown) : len(self.thrown) + count])
        if wrong := [face for face in faces if not 1 <= face <= sides]:
            raise BadInput(f"This die has no face {wrong[0]}. Give a face from 1 to {sides}.")
        if len(faces) < count:
            question = Question(
                prompt=prompt,
                dice=count - len(faces),
                sides=sides,
                ordered=ordered,
                ways=tuple(map(tuple, ways[len(faces) :])),
            )
            raise Unanswered(question, worth and (lambda n, face: worth(n + len(faces), face)))
        self.thrown += faces
        return faces

    def die(self, prompt: str, sides: int = 6) -> int:
        return self.dice(1, prompt, sides)[0]

    def blank(self) -> None:
        """The last throw counts for nothing, and is about to be asked for again."""
        self.blank_at = self.answers

    def stands_at(self, position: Hashable) -> None:
        """Of the answers so far, only this bears on the outcome. The chances then work out what follows once."""
        self.standing = self.answers, position

    @property
    def answers(self) -> int:
        return len(self.thrown) + len(self.chosen)

    def choice(self, side: str | None, prompt: str, options: Sequence[str], likely: str | None = None) -> str:
        """The chances assume the `likely` answer, and with none they stop at the question."""
        chosen = next(self._choices, None)
        if chosen is None:
            raise Unanswered(Question(prompt=prompt, side=side, options=tuple(options)), likely=likely)
        if chosen not in options:
            raise BadInput(f"That is no answer to this question; {hint(chosen, list(options))}")
        self.chosen.append(chosen)
        return chosen

    def own_words(self, prompt: str, suggestions: Sequence[str]) -> str:
        """The umpire's answer, which need not be one of those suggested. The likeliest comes first."""
        said = next(self._choices, None)
        if said is None:
            raise Unanswered(Question(prompt=prompt, options=tuple(suggestions)), likely=next(iter(suggestions), None))
        self.chosen.append(said)
        return said

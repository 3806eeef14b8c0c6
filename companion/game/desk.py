"""What a procedure has to hand: the tables, the answers so far, and a sheet for its working."""

from collections.abc import Iterable, Sequence

from companion.errors import BadInput
from companion.game.tables import Tables
from companion.game.values import Value, hint
from companion.game.working import Provenance, Step


class Question(Value):
    """A request for dice, or for one side's choice."""

    prompt: str
    dice: int = 0
    sides: int = 6
    ordered: bool = False
    """It matters which die shows which face: the large one comes first."""
    side: str | None = None
    """Whose choice it is; None for the umpire's. That side is shown the prompt and the options."""
    options: tuple[str, ...] = ()


class Unanswered(Exception):
    """The procedure has run out of answers. It will be run again from the top when there is one more."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.prompt)
        self.question = question


class Desk:
    def __init__(self, tables: Tables, faces: Sequence[int] = (), choices: Iterable[str] = ()) -> None:
        self.tables = tables
        self.working: list[Step] = []
        self.summary = ""
        """The result in one line, for the umpire."""
        self.thrown: list[int] = []
        self._faces = faces
        self._choices = iter(choices)

    def note(self, label: str, text: str, by: Provenance, argument: str | None = None) -> None:
        """Add a line of working, marked as the figure `by` that it rests on."""
        self.working.append(
            Step(label=label, text=text, mark=by.mark, source=by.source, caveat=by.caveat, argument=argument)
        )

    def dice(self, count: int, prompt: str, sides: int = 6, ordered: bool = False) -> list[int]:
        faces = list(self._faces[len(self.thrown) : len(self.thrown) + count])
        if wrong := [face for face in faces if not 1 <= face <= sides]:
            raise BadInput(f"This die has no face {wrong[0]}. Give a face from 1 to {sides}.")
        if len(faces) < count:
            raise Unanswered(Question(prompt=prompt, dice=count - len(faces), sides=sides, ordered=ordered))
        self.thrown += faces
        return faces

    def die(self, prompt: str, sides: int = 6) -> int:
        return self.dice(1, prompt, sides)[0]

    def choice(self, side: str | None, prompt: str, options: Sequence[str]) -> str:
        chosen = next(self._choices, None)
        if chosen is None:
            raise Unanswered(Question(prompt=prompt, side=side, options=tuple(options)))
        if chosen not in options:
            raise BadInput(f"That is no answer to this question; {hint(chosen, list(options))}")
        return chosen

    def own_words(self, prompt: str, suggestions: Sequence[str]) -> str:
        """The umpire's answer, which need not be one of those suggested. The likeliest comes first."""
        said = next(self._choices, None)
        if said is None:
            raise Unanswered(Question(prompt=prompt, options=tuple(suggestions)))
        return said

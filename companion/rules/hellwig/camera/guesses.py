"""The marches and wheels that could have made the board look as a picture has it, legal or not."""

from collections.abc import Iterator
from itertools import product

from companion.rules.hellwig import commands as c
from companion.rules.hellwig.camera.picture import Face, Picture, faces
from companion.rules.hellwig.movement.corps import Corps, Posts, Way
from companion.rules.hellwig.position.areas import Rectangle
from companion.rules.hellwig.position.pieces import ON_FOOT, RESERVE, TROOPS
from companion.rules.hellwig.position.squares import DIRECTIONS, Square, heading
from companion.rules.hellwig.turn.play import Play

MOST_CHANGES = 12
"""Beyond so many squares left or reached, single marches are not worth trying."""
WAYS: tuple[Way, ...] = ("left", "right")


class Guesses:
    def __init__(self, play: Play, picture: Picture) -> None:
        self._play, self._shown = play, picture.shown
        self._now = faces(play.world, picture.grid)
        self._kit = play.world.ground.pieces
        changed = sorted(picture.differences(self._now))
        self.touched = [one for one in changed if one in play.board.friends]
        """Squares of the side's pieces that look otherwise."""
        self.gone = [one for one in self.touched if not self._alike(self._now[one], self._shown.get(one))]
        self.come = [
            one for one in changed if self._is_own(self._shown.get(one)) and one not in set(self.touched) - {*self.gone}
        ]

    def marches(self) -> Iterator[c.TheMarch]:
        """Those that bring a piece to every square on which one has appeared."""
        board, come = self._play.board, self.come
        if len(come) == 1 and len(self.gone) <= MOST_CHANGES:
            to, face = come[0], self._shown[come[0]]
            for start in sorted(self.gone, key=to.distance):
                if start != to and self._alike(self._now[start], face):
                    yield c.March(unit=board.men[start].id, to=str(to), front=face[1], go_on=True)
            reserves = (one for one in self._play.world.units.values() if RESERVE in one.attrs and one.piece == face[0])
            if reserve := next(reserves, None):
                yield c.Reinforce(unit=reserve.id, to=str(to), go_on=True)
        yield from self._captures()
        if come and self.gone:
            yield from self._of_corps()

    def wheels(self) -> Iterator[c.Wheel]:
        """The pivot stays on its square, and looks like a piece that has only changed its front."""
        if not (self.come and self.gone):
            return
        areas = {Rectangle.around(self.touched), *(Rectangle.around([*self.gone, one]) for one in self.touched)}
        for rectangle in sorted({one for area in areas for one in area.from_each_corner()}):
            corps = Corps(rectangle, self._play.board, self._play.tables)
            for way in () if corps.cannot_form() else WAYS:
                if self._is_shown(corps.wheeled(way)):
                    yield c.Wheel(corps=str(rectangle), way=way)

    def _captures(self) -> Iterator[c.March]:
        board = self._play.board
        for prize in (one for one in self.come if len(self.come) <= 2 and one in board.enemies):
            if self._kind(self._shown[prize]) != board.men[prize].kind or self._kind(self._shown[prize]) in TROOPS:
                continue
            halts = [one for one in self.come if one != prize]
            for start in self.gone if halts else [one for one in prize.neighbours() if one in board.friends]:
                way = heading(start, prize)
                if way and halts in ([], [prize.step(way, -1)]):
                    yield c.March(unit=board.men[start].id, to=str(prize), capture=True, go_on=True)

    def _of_corps(self) -> Iterator[c.MarchCorps]:
        """Whatever is hidden within, the squares that differ reach from the corps' old rear to its new front."""
        low, high = Rectangle.around([*self.gone, *self.come])
        for way, squares in product(DIRECTIONS, range(1, low.distance(high) + 1)):
            east, north = way[0] * squares, way[1] * squares
            first = Square(low.column + max(0, -east), low.row + max(0, -north))
            last = Square(high.column - max(0, east), high.row - max(0, north))
            if first.column <= last.column and first.row <= last.row:
                corps = Corps(Rectangle(first, last), self._play.board, self._play.tables)
                if not corps.cannot_form() and self._is_shown(corps.marched(first.step(way, squares))):
                    yield c.MarchCorps(corps=str(corps.rectangle), to=str(first.step(way, squares)), go_on=True)

    def _is_shown(self, posts: Posts) -> bool:
        ends = {to: (self._now[start][0], front) for start, (to, front) in posts.items()}
        left = (start for start in posts if start not in ends)
        return (
            ends.items() <= self._shown.items() and ends.keys() >= {*self.come} and self._shown.keys().isdisjoint(left)
        )

    def _kind(self, face: Face) -> str | None:
        kind = self._kit[face[0]].kind if face[0] else None
        return "dragoons" if kind == ON_FOOT else kind

    def _is_own(self, face: Face | None) -> bool:
        return bool(face and face[0] and self._kit[face[0]].side == self._play.side)

    def _alike(self, own: Face, shown: Face | None) -> bool:
        """The same tablet, whichever way it faces, and whichever side of a dragoon's is up."""
        return bool(shown and self._is_own(shown) and self._kind(own) == self._kind(shown))

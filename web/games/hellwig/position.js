import { onMap } from "../../page/troops.js";
import { GROUNDS } from "./signs.js";
import { between, Grid, listed, shift, shifted, spread } from "./squares.js";

const known = new WeakMap();

/** A view as squares. The moves in it are the engine's; nothing here knows a rule. */
export class Position {
  static of(view) {
    if (!known.has(view)) known.set(view, new Position(view));
    return known.get(view);
  }

  constructor(view) {
    const { board, moves = {} } = view.panels;
    this.grid = new Grid(board);
    this.moves = moves;
    this.pieces = new Map(view.units.filter(onMap).map((unit) => [this.grid.at(unit), unit]));
    const built = Object.entries(board.landscape).filter(([kind]) => kind.includes("_"));
    const written = { ...Object.fromEntries(built), ...board.terrain, entrenchment: board.works };
    /** The squares of each kind, the lowest kind first. */
    this.grounds = Object.keys(GROUNDS).map((kind) => [kind, listed(written[kind])]);
    this.threatened = listed(view.panels.threatened);
  }

  groundAt(square) {
    return this.grounds.findLast(([, squares]) => squares.includes(square))?.[0];
  }

  marches(square) {
    return spread(square, this.moves[square]?.march);
  }

  /** Where the first of a corps' squares may go: all must be able to go alike, with no other piece in the way. */
  corpsMarches(first, squares) {
    const members = new Set(squares);
    const free = (square) => members.has(square) || !this.pieces.has(square);
    const reaches = squares.map((one) => [one, new Set(spread(one, this.moves[one]?.in_corps))]);
    return spread(first, this.moves[first]?.in_corps).filter((to) =>
      reaches.every(([from, reach]) => {
        const end = shifted(from, shift(first, to));
        return reach.has(end) && [...between(from, end), end].every(free);
      }),
    );
  }
}

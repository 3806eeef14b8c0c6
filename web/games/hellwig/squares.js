/** Squares go by their names, such as "5:12". 1:1 is at the bottom left. */

export const FRONTS = ["north", "east", "south", "west"];
/** In the order of a panel's bits. */
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
  [1, 1],
  [1, -1],
  [-1, -1],
  [-1, 1],
];

export const parts = (square) => square.split(":").map(Number);

export function shifted(square, [columns, rows], times = 1) {
  const [column, row] = parts(square);
  return `${column + columns * times}:${row + rows * times}`;
}

export const shift = (from, to) => parts(to).map((number, axis) => number - parts(from)[axis]);

export function rectangle(first, last = first) {
  const [[c1, r1], [c2, r2]] = [parts(first), parts(last)];
  const span = (a, b) => Array.from({ length: Math.abs(a - b) + 1 }, (_, n) => Math.min(a, b) + n);
  return span(r1, r2).flatMap((row) => span(c1, c2).map((column) => `${column}:${row}`));
}

/** The squares of a text such as "1:1-3:1 5:5". */
export const listed = (text) => (text ? text.split(" ").flatMap((run) => rectangle(...run.split("-"))) : []);

/** The squares that a number for each direction stands for. */
export const spread = (start, bits = []) =>
  bits.flatMap((line, way) =>
    [...line.toString(2)].reverse().flatMap((bit, n) => (bit === "1" ? [shifted(start, DIRECTIONS[way], n + 1)] : [])),
  );

export function between(from, to) {
  const step = shift(from, to);
  const squares = Math.max(...step.map(Math.abs));
  return Array.from({ length: squares - 1 }, (_, n) => shifted(from, step.map(Math.sign), n + 1));
}

export const frontOf = (unit) => FRONTS[Math.round(unit.facing_deg / 90) % FRONTS.length];

export class Grid {
  constructor({ columns, rows, square_mm }) {
    Object.assign(this, { columns, rows, size: square_mm });
  }

  get squares() {
    return rectangle("1:1", `${this.columns}:${this.rows}`);
  }

  holds(square) {
    const [column, row] = parts(square);
    return column >= 1 && column <= this.columns && row >= 1 && row <= this.rows;
  }

  at({ x_mm, y_mm }) {
    return `${Math.floor(x_mm / this.size) + 1}:${this.rows - Math.floor(y_mm / this.size)}`;
  }

  middle(square) {
    const [column, row] = parts(square);
    return { x_mm: (column - 0.5) * this.size, y_mm: (this.rows - row + 0.5) * this.size };
  }

  /** One path with `figure`, whose commands are relative to the middle, on each of the squares. */
  path(squares, figure = this.tile()) {
    return squares
      .map((one) => this.middle(one))
      .map(({ x_mm, y_mm }) => `M${x_mm} ${y_mm}${figure}`)
      .join("");
  }

  tile(share = 1) {
    const side = this.size * share;
    return `m${-side / 2} ${-side / 2}h${side}v${side}h${-side}z`;
  }

  disc(share) {
    const radius = (this.size * share) / 2;
    return `m${-radius} 0a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
  }
}

import { armOf, DRAWN_MM, GROUNDS, INK, PLAIN } from "./signs.js";
import { frontOf, Grid, parts } from "./squares.js";

const LONGEST_PX = 4096;

/** A scenario that begins with this board and these pieces. JSON's texts and numbers are TOML's too. */
export function scenarioText({ page: { setup }, view, position: { grid } }) {
  const pairs = (entry) =>
    Object.entries(entry)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  const unit = (one) => {
    const { id, name, side, attrs } = one;
    const fields = { id, name, side, piece: `${side}-${armOf(one)}`, square: grid.at(one), front: frontOf(one) };
    return ["", "[[unit]]", ...pairs({ ...fields, bridges: attrs.bridges, principal: attrs.principal })];
  };
  const seat = ({ seat: name, side, title }) => ["", "[[seat]]", ...pairs({ name, side, title })];
  return [
    ...pairs({ name: setup.name, rules: "hellwig", kit: "hellwig", briefing: setup.briefing.general }),
    ...["", "[map]", ...pairs({ image: "board.png", width_mm: grid.columns * grid.size, scale: 1 })],
    ...["", "[options]", ...pairs({ ...view.panels.board.landscape, ...view.panels.options })],
    ...setup.seats.filter(({ role }) => role === "player").flatMap(seat),
    ...view.units.filter(({ x_mm }) => x_mm !== null).flatMap(unit),
    "",
  ].join("\n");
}

/** The board to print. Its names and scattered fields are what the camera finds it by. */
export function boardPicture({ grid: { columns, rows }, grounds }) {
  const grid = new Grid({ columns, rows, square_mm: DRAWN_MM });
  const squarePx = Math.floor(Math.min(120, LONGEST_PX / Math.max(columns, rows)));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: columns * squarePx,
    height: rows * squarePx,
  });
  const pen = canvas.getContext("2d");
  const fill = (colour, path) => Object.assign(pen, { fillStyle: colour }).fill(new Path2D(path));
  const all = grid.squares;
  const within = (mm) => (2 * Math.random() - 1) * mm;
  pen.scale(squarePx / DRAWN_MM, squarePx / DRAWN_MM);
  for (const square of all) {
    fill(PLAIN[parts(square).reduce((a, b) => a + b) % 2], grid.path([square]));
    fill("#cec492", grid.path([square], `m${within(6)} ${within(5)}l${within(8)} 6l6 ${within(8) - 6}z`));
  }
  for (const [kind, squares] of grounds) {
    fill(GROUNDS[kind][1], grid.path(squares));
    fill(GROUNDS[kind][2], grid.path(squares, GROUNDS[kind][3]));
  }
  Object.assign(pen, { fillStyle: INK, strokeStyle: INK, lineWidth: 0.3, font: "3.6px sans-serif" });
  pen.stroke(new Path2D(grid.path(all)));
  for (const square of all) pen.fillText(square, grid.middle(square).x_mm - 13.5, grid.middle(square).y_mm - 11);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}

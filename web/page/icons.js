import { html, nothing } from "./lit.js";

const STROKES = {
  back: "M14 6l-6 6 6 6",
  blank: "M3 12s3.5-6 9-6 9 6 9 6-3.5 6-9 6-9-6-9-6M4 20 20 4",
  book: "M12 6c-2-2-5-2-8-2v14c3 0 6 0 8 2 2-2 5-2 8-2V4c-3 0-6 0-8 2v14",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 .01 0",
  close: "M6 6l12 12M18 6 6 18",
  die: "M6 4h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2M8 8.5h1M11.5 12h1M15 15.5h1",
  flag: "M6 21V4M6 5h12l-3 4 3 4H6",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  letter: "M3 6h18v13H3zM3 7l9 7 9-7",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M6 12h12",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  plus: "M6 12h12M12 6v12",
  ruler: "M12 3v2M12 5a2 2 0 1 0 .01 0M11 9 6 21M13 9l5 12M6 15c4 2 8 2 12 0",
  tick: "M5 13l4 4L19 7",
  turn: "M20 5v5h-5M19.5 10A8 8 0 1 0 19 16",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10H9",
};

export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${STROKES[name]} /></svg>`;

export const iconButton = (name, label, onClick, { look = "", disabled = false, pressed } = {}) =>
  html`<button type="button" class="square ${look}" title=${label} aria-label=${label} ?disabled=${disabled}
    aria-pressed=${pressed ?? nothing} @click=${onClick}>${icon(name)}</button>`;

/** Red's is a disc and Blue's a lozenge, as on the kit's blocks. */
export const sideMark = (side) => html`<span class="side-mark" data-side=${side ?? nothing} aria-hidden="true"></span>`;

/** How the ground and the pieces look. */

/** Figures are paths from the middle of a square of this size. */
export const DRAWN_MM = 30;

const WATER = "#aacbde";
const PLANKS = "m-8 -15h16l-2 15l2 15h-16l2 -15z";
const HOUSES = "m-12 11v-7l4 -4l4 4v7zm8 -7v-8l4 -4l4 4v8zm8 7v-7l4 -4l4 4v7z";
const STAR = "m-12 -12l12 4l12 -4l-4 12l4 12l-12 -4l-12 4l4 -12z";
const STORE = "m-9 10v-12l9 -7l9 7v12h-6v-8h-6v8z";

export const PLAIN = ["#f3ead2", "#e9ddc0"];
export const INK = "#544434";

/** Each kind's name, the colour of its square, and the colour and figure of its sign. A later one lies on top. */
export const GROUNDS = {
  entrenchment: ["Entrenchment", "#d6c8a8", "#75603e", "m-14.5 -14.5h29v29h-29zm2.5 2.5v24h24v-24z"],
  highland: ["Highland", "#e2cda6", "#b39468", "m-11 7l7 -9l5 5l3 -3l7 7z"],
  mountain: ["Mountain", "#cdb28e", "#8c6a4a", "m-12 10l9 -18l5 10l4 -5l6 13z"],
  forest: ["Forest", "#b8cc9c", "#5c8052", "m-12 11l4.5 -11l4.5 11zm7.5 -9l4.5 -11l4.5 11zm7.5 9l4.5 -11l4.5 11z"],
  marsh: ["Marsh", "#c8d6c0", "#608078", "m-10 8l1 -6l2 4l2 -4l1 6zm10 -9l1 -6l2 4l2 -4l1 6zm4 12l1 -6l2 4l2 -4l1 6z"],
  water: ["Water", WATER, "#709aba", "m-11 -3l4 -2l4 2l4 -2l-4 3.5l-4 -1.5zm10 9l4 -2l4 2l4 -2l-4 3.5l-4 -1.5z"],
  ditch: ["Ditch", "#96b6ca", "#5f87a5", "m-10 -1h20v2h-20z"],
  ford: ["Ford", "#cfe0e2", "#96825c", "m-3 -13h6v5h-6zm0 10h6v5h-6zm0 10h6v5h-6z"],
  defile: ["Defile", PLAIN[1], "#8c6a4a", "m-15 -15l10 15l-10 15zm30 0l-10 15l10 15z"],
  town: ["Town", "#e8ccb2", "#a06854", HOUSES],
  bridge: ["Bridge", WATER, "#b8935c", PLANKS],
  "new-bridge": ["Bridge being built", WATER, "#b8935c", "m-7 -14h14v4h-14zm0 8h14v4h-14zm0 8h14v4h-14zm0 8h14v4h-14z"],
  ruin: ["Ruined bridge", WATER, "#544434", "m-7 -15h14l-3 9l-4 -4l-4 5zm0 30h14l-3 -9l-4 4l-4 -5z"],
  "burning-town": ["Burning town", "#f2a65a", "#9c2a12", HOUSES],
  red_fortress: ["Red’s fortress", "#e9b4a8", "#b02e23", STAR],
  blue_fortress: ["Blue’s fortress", "#b4c4e6", "#24519b", STAR],
  red_magazine: ["Red’s magazine", "#ecdaa0", "#b02e23", STORE],
  blue_magazine: ["Blue’s magazine", "#ecdaa0", "#24519b", STORE],
};

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Each arm's name, its sign in the record, and the figure on its tablet, as on the printed kit. */
export const ARMS = {
  infantry: ["Infantry", "Inf", `${ring(0, 2, 3.4)}M-9 1h4v2h-4zM5 1h4v2h-4z`],
  dragoons: ["Dragoons", "Drg", `${ring(-5, -2, 2.6)}M9.5 -5v14.5h-16.5z`],
  "foot-dragoons": ["Dismounted dragoons", "Inf", `${ring(5, 6, 2.6)}M-9.5 -5h14.5l-14.5 14.5z`],
  "light-cavalry": ["Light cavalry", "LCav", `${ring(0, 6, 2.4)}M-9 4l9 -9l9 9v4l-9 -9l-9 9z`],
  cannon: ["Cannon", "Can", "M-2 -6h4v15.5h-4zM-9 0h3v9.5h-3zM6 0h3v9.5h-3z"],
  howitzer: ["Howitzer", "How", `${ring(-6, 6.5, 2.6)}${ring(6, 6.5, 2.6)}M-5 -5h10v6.5h-10z`],
  mortar: ["Mortar", "Mor", "M-9 -5h4v10h10v-10h4v14.5h-18z"],
  wagon: ["Bridge wagon", "Wag", "M-9 -3h18v3.5h-18zM-9 6h18v3.5h-18z"],
};

export const armOf = (unit) => (unit.attrs.dismounted ? "foot-dragoons" : unit.kind);

export const isGun = (unit) => ["cannon", "howitzer", "mortar"].includes(unit.kind);

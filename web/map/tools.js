import { iconButton } from "../page/icons.js";

/** The buttons that every chart has, for its `.tools`. */
export const mapTools = (chart) => [
  iconButton("plus", "Zoom in", () => chart.zoom(1), { look: "for-mouse" }),
  iconButton("minus", "Zoom out", () => chart.zoom(-1), { look: "for-mouse" }),
  iconButton("fit", "Whole map, or the troops", () => chart.reframe()),
];

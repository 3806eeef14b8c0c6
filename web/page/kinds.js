/** The usual words for a kit's pieces. A kit may have others. */

export const SIDES = ["red", "blue", "neutral"];
export const TROOP_KINDS = ["infantry", "cavalry", "artillery", "skirmishers", "commander"];
export const MARKER_KINDS = ["sword", "arrow", "check", "counter", "minute-mark"];

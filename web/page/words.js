export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** An identifier as words: `light-wood` and `light_wood` give "light wood". A prefix keeps its hyphen. */
export const spoken = (name) => String(name).replace(/(?!(?<=\b(?:[Rr]e|[Cc]ounter))-)(?<=[a-z])[-_](?=[a-z])/g, " ");

const IDENTIFIER = /^[a-z]{2,}([-_][a-z]{2,})+$/;

export const count = (number, noun, plural = `${noun}s`) => `${number} ${number === 1 ? noun : plural}`;

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

export const figure = (number) => number.toLocaleString("en-GB", { maximumFractionDigits: 2 });

/** Any value of an attribute or a fact. */
export function valueInWords(value) {
  if (value === null) return "none";
  if (Array.isArray(value)) return value.map(valueInWords).join(", ") || "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return figure(value);
  if (typeof value === "string") return IDENTIFIER.test(value) ? spoken(value) : value;
  return Object.entries(value)
    .map(([name, inner]) => `${spoken(name)}: ${valueInWords(inner)}`)
    .join("; ");
}

/** An enemy has no name. */
export const nameOf = (unit) => unit.name ?? capital(`${unit.side} ${spoken(unit.kind)}`);

export function distanceInWords(setup, lengthMm) {
  const { name, per_mm } = setup.rules.distance;
  const length = lengthMm * per_mm;
  return `${figure(length < 10 ? Math.round(length * 10) / 10 : Math.round(length))} ${name}`;
}

/** A seat's title may be a whole phrase, so lists and chips use its name. */
export const seatName = (seat) => capital(spoken(seat));

/** A briefing's file wraps its lines anywhere; only a blank line starts a paragraph. */
export const paragraphs = (text) => (text ?? "").split(/\n\s*\n/).filter((paragraph) => paragraph.trim());

const IN_MM = { "": 1, mm: 1, cm: 10, m: 1000, in: 25.4, '"': 25.4, ft: 304.8 };

/** NaN if it is no number. A mark before three digits groups thousands, and before others is a decimal point. */
export function typed(text) {
  const bare = text.replace(/[\s']/g, "");
  const plain = /^[1-9]\d{0,2}([.,]\d{3})+$/.test(bare) ? bare.replace(/[.,]/g, "") : bare.replace(",", ".");
  return /^\d*\.?\d+$/.test(plain) ? Number(plain) : Number.NaN;
}

/** A length, which is in millimetres unless it says otherwise. */
export function typedMm(text) {
  const [, number, unit] = /^(.*?)\s*(mm|cm|m|in|"|ft|)$/is.exec(text.trim());
  return typed(unit.toLowerCase() === "m" ? number.replace(/[.,]\d{3}$/, "$&0") : number) * IN_MM[unit.toLowerCase()];
}

/** `8000`, `1:8,000` and `1/8000` give 8000. */
export const typedScale = (text) => typed(text.replace(/^\s*1\s*[:/]/, ""));

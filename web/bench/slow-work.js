import { Failure } from "../link/api.js";
import { withFieldNames } from "./field-names.js";

/** A file is sent in parts of this size. */
export const PART_BYTES = 8_000_000;
const TYPED = { width_mm: "Width", height_mm: "Height", sheet_mm: "Paper", scale: "Scale", scores: "Score marks" };

/** Like `api.get` but with no time limit, since a Raspberry Pi takes its time over a picture or a long game. */
export async function fetchSlowly(api, route, options = {}) {
  const response = await api.open(route, options).catch((failure) => {
    throw failure instanceof Failure ? new Failure(withFieldNames(failure.message, TYPED), failure.status) : failure;
  });
  return response.json().catch(() => {
    throw new Failure("The answer was cut short. Try again.");
  });
}

/** `value` is a file, or is sent as JSON. */
export const postSlowly = (api, route, value = {}, signal) =>
  fetchSlowly(api, route, { method: "POST", body: value instanceof Blob ? value : JSON.stringify(value), signal });

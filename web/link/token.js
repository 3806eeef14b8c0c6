import { Store } from "./storage.js";

export const couldBeKey = (text) => /^[\w.~-]+$/.test(text ?? "");

/** This tab's token: the one in the address, which is then taken out of sight, or else the one from before a reload. */
export function claimToken() {
  // Frames of one tab share its sessionStorage, so each keeps its seat under its own name.
  const store = new Store("sessionStorage", `seat${location.pathname}${window.name}`);
  if (location.hash.length > 1) {
    store.set("token", location.hash.slice(1));
    history.replaceState(null, "", location.pathname);
  }
  addEventListener("hashchange", () => location.reload());
  return store.get("token", null);
}

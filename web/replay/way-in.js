import { button, given, html } from "../page/lit.js";
import { capital, listed } from "../page/words.js";
import { download, exportButtons } from "./downloads.js";

const ASK_EVERY_MS = 5000;
const watches = new WeakMap();

/** Whether the replay is open, as last heard. A page that has asked once keeps asking. */
function watchOf(page) {
  if (!watches.has(page)) {
    const watch = { access: null, sure: false };
    const ask = async () => {
      const asking = !(document.hidden || page.stale || page.evicted) || watch.access === null;
      const access = asking && (await page.api.get("replay/access").catch(() => null));
      if (access && JSON.stringify(access) !== JSON.stringify(watch.access)) hear(page, { access });
      setTimeout(ask, ASK_EVERY_MS);
    };
    watches.set(page, watch);
    ask();
  }
  return watches.get(page);
}

function hear(page, news) {
  Object.assign(watchOf(page), news);
  page.draw();
}

// This tab keeps its seat in its storage, where the replay page finds it.
const watchIt = (look = "") => button("Watch the replay", () => location.assign("/replay"), { look });

/** Tells a player that the replay is open, until she sets it aside. */
export function replayNotice(page) {
  const shown = watchOf(page).access?.open && !page.memory.get("replay-noticed", false);
  return given(
    shown,
    () => html`<section class="card urgent" aria-label="The replay is open">
      <div class="row spread">
        <p role="status">The replay is open.</p>
        <div class="row">${watchIt()}${button("Later", () => page.remember("replay-noticed", true), { look: "bare" })}</div>
      </div>
    </section>`,
  );
}

/** For any seat: the way to the replay, its opening to the players, and a player's own record. */
export function replayCard(page) {
  const { access } = watchOf(page);
  const { role, seat } = page.setup;
  const keepsTheGame = role === "umpire" || role === "table";
  return html`<section class="card" aria-label="The replay">
    <h2>Replay</h2>
    ${given(access, () => html`<p role="status">${standing(access)}</p>`)}
    ${given(keepsTheGame || access?.open, () => html`<div class="row">${watchIt("primary")}</div>`)}
    ${given(access?.party, () => consent(page))}
    ${given(
      role === "player",
      () => html`<details><summary>Save what you know</summary>
        <div class="row">${savePicture(page, seat)}${exportButtons(page, { seat })}</div>
      </details>`,
    )}
  </section>`;
}

function standing({ open, behind, waiting_for }) {
  if (behind) return "It is open to the players as far as the game had come. What has happened since is secret.";
  if (open) return "It is open: everybody can see the truth, and what each commander believed.";
  if (waiting_for.includes("umpire"))
    return "The players see none of it until the umpire opens it, when the game is over.";
  return `Its secrets open when every side agrees that the game is over. Yet to agree: ${listed(waiting_for.map(capital))}.`;
}

function consent(page) {
  const { access, sure } = watchOf(page);
  const isUmpire = access.party === "umpire";
  const agreed = !access.waiting_for.includes(access.party);
  const say = (open) =>
    page.attempt(async () => hear(page, { sure: false, access: await page.api.post("replay/access", { open }) }));
  if (sure) {
    return html`<p class="warning" role="alert">Everybody will see every secret, order and note of the game so far.</p>
      <div class="row">
        ${button("The game is over: open it", () => say(true), { look: "primary", disabled: page.busy })}
        ${button("Cancel", () => hear(page, { sure: false }))}
      </div>`;
  }
  const offer = agreed ? "Open it up to now" : isUmpire ? "Open it to the players" : "Agree to open it";
  return html`<div class="row">
    ${given(!(agreed && isUmpire) || access.behind, () => button(offer, () => hear(page, { sure: true })))}
    ${given(agreed, () => button("Close it", () => say(false), { disabled: page.busy }))}
  </div>`;
}

/** A button that saves a seat's view. */
export function savePicture(page, seat) {
  const name = `${seat}-${page.view.time.replace(":", "")}.jpg`;
  const save = () => page.attempt(() => download(page.api, `picture-of/${encodeURIComponent(seat)}`, name));
  return button("Save as a picture", save, { disabled: page.busy });
}

import { sideMark } from "../page/icons.js";
import { button, checkbox, given, html, live } from "../page/lit.js";
import { notices } from "../page/notices.js";
import { paragraphs, seatName } from "../page/words.js";
import { events } from "./events.js";
import { strength } from "./strength.js";

export const turnName = ({ turn }) => (turn ? `Turn ${turn}` : "The opening");

export function screen(replay) {
  const papers = { Events: events, Strength: strength, Ideas: ideas, ...replay.papers };
  const turnTo = (title, { currentTarget }) => {
    replay.set({ tab: title });
    currentTarget.closest(".journal").scrollIntoView({ block: "nearest" }); // On a phone it lies below the maps.
  };
  const tab = (title) =>
    html`<button type="button" aria-current=${title === replay.tab} @click=${(event) => turnTo(title, event)}>${title}</button>`;
  return html`<div class="screen replay">
    <header class="masthead">
      <time class="clock">${replay.entry.time}</time>
      <h1><span>${replay.record.name}</span></h1>
      ${given(replay.wayBack, ({ href, label }) => html`<a href=${href}>${label}</a>`)}
    </header>
    <main>
      <div class="panes">${truth(replay)}${given(replay.commander, () => belief(replay))}</div>
      <section class="journal" aria-label="Journal">
        <nav class="tabs" aria-label="Pages">${Object.keys(papers).map(tab)}</nav>
        <div class="leaf" tabindex="0" role="group" aria-label=${replay.tab}>${papers[replay.tab](replay)}</div>
      </section>
    </main>
    ${slider(replay)}
  </div>
  ${notices(replay)}`;
}

function truth(replay) {
  const { entry, entries, at, record, showPhotograph } = replay;
  const title = record.seat
    ? `As ${record.seat === "table" ? "the table" : seatName(record.seat)} knew it`
    : "The truth";
  const [picture] = entry.pictures ?? [];
  const url = (showPhotograph && picture && replay.pictureUrl(picture.file)) || replay.pictureUrl();
  return html`<section class="pane" aria-label=${title}>
    <header>
      <h2>${title}</h2>
      ${given(!record.map.width_known, () => html`<span class="aside">Positions are shares of the map</span>`)}
      ${given(picture, () => checkbox("Photograph", showPhotograph, (on) => replay.set({ showPhotograph: on })))}
    </header>
    <div>${replay.truth.draw(`Map: ${title}`, entry, entries[at - 1], url)}</div>
  </section>`;
}

function belief(replay) {
  const { entry, entries, at, commander } = replay;
  const known = entry.beliefs.get(commander);
  const shown = known ?? { units: [], sightings: [], bodies: [] };
  const choose = ({ target }) => replay.set({ commander: target.value });
  const option = (seat) => html`<option value=${seat} ?selected=${seat === commander}>${seatName(seat)}</option>`;
  return html`<section class="pane" aria-label="What a commander believed">
    <header>
      ${sideMark(replay.seatOf(commander)?.side)}
      <select aria-label="Commander" @change=${choose}>${replay.commanders.map(option)}</select>
      <h2>${known ? `${entry.pictures.length ? "could have seen" : "believed"} at ${known.time}` : "had no seat yet"}</h2>
    </header>
    <div>${replay.belief.draw("Map: as believed", shown, entries[at - 1]?.beliefs.get(commander), replay.pictureUrl())}</div>
  </section>`;
}

function slider(replay) {
  const { at, entry, entries, playing } = replay;
  const last = entries.length - 1;
  const step = (label, sign, by) =>
    html`<button type="button" class="square" aria-label=${label} title=${label} @click=${() => replay.goTo(at + by)}>${sign}</button>`;
  return html`<footer class="time-line">
    ${button(playing ? "Pause" : "Play", () => (playing ? replay.pause() : replay.play()), { look: "primary" })}
    ${step("Turn before", "‹", -1)}${step("Turn after", "›", 1)}
    <label>
      <span>${turnName(entry)}</span>
      <input type="range" aria-label="Time" min="0" max=${last} .value=${live(String(at))}
        aria-valuetext="${turnName(entry)}, ${entry.time}" @input=${({ target }) => replay.goTo(Number(target.value))} />
    </label>
  </footer>`;
}

function ideas({ record }) {
  const idea = (title, text) =>
    given(paragraphs(text), (all) => html`<h2 class="rubric">${title}</h2>${all.map((one) => html`<p>${one}</p>`)}`);
  return html`<p class="aside">${record.rules_title}</p>${idea("General idea", record.general_idea)}
    ${Object.entries(record.special_ideas).map(([seat, text]) => idea(`Special idea: ${seatName(seat)}`, text))}`;
}

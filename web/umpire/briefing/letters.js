import { dispatch, draft, draftBox, sendDraft } from "../../page/dispatch.js";
import { sideMark } from "../../page/icons.js";
import { button, given, html, repeat } from "../../page/lit.js";
import { count, seatName } from "../../page/words.js";

/** Players' dispatches, until he answers or files each. Questions come first; what is superseded is folded away. */
export function letterCards({ page, view }) {
  const filed = page.memory.get("filed", []);
  const open = view.reports.filter(({ from, n }) => page.sideOf(from) && !filed.includes(n));
  const awaitsReply = ({ kind, from }) =>
    kind === "question" && view.commanders.some(({ seat, waiting }) => seat === from && waiting);
  const isLatest = ({ from, time }) => view.reports.findLast((report) => report.from === from).time === time;
  const questions = open.filter(awaitsReply);
  const latest = open.filter((letter) => !awaitsReply(letter) && isLatest(letter));
  const earlier = open.filter((letter) => !awaitsReply(letter) && !isLatest(letter)).toReversed();
  const cards = (letters) =>
    repeat(
      letters,
      ({ n }) => n,
      (letter) => letterCard(page, letter),
    );
  const fold = () =>
    html`<details class="earlier">
      <summary>${count(earlier.length, "earlier dispatch", "earlier dispatches")} not filed</summary>
      ${cards(earlier)}
    </details>`;
  return [cards([...questions, ...latest]), given(earlier, fold)];
}

function letterCard(page, letter) {
  const key = `reply/${letter.n}`;
  const file = () => page.remember("filed", [...page.memory.get("filed", []), letter.n]);
  const reply = async () => (await sendDraft(page, key, { to: [letter.from] })) && file();
  const send = () => button("Send", reply, { look: "primary", disabled: page.busy });
  return html`<section class="card letter" data-side=${page.sideOf(letter.from)}>
    ${dispatch(page, letter)}
    <div class="reply">${draftBox(page, key, "Reply", 1)}${draft(page, key) ? send() : button("File", file)}</div>
  </section>`;
}

/** Writing to players, above all that has been written. */
export function correspondence({ page, view }) {
  const to = page.memory.get("addressees", []);
  const toggled = (seat) => (to.includes(seat) ? to.filter((one) => one !== seat) : [...to, seat]);
  const addressee = ({ seat, side }) =>
    button(html`${sideMark(side)}${seatName(seat)}`, () => page.remember("addressees", toggled(seat)), {
      pressed: to.includes(seat),
    });
  const disabled = page.busy || !draft(page, "note");
  return html`<section class="writing">
      <div class="row" role="group" aria-label="To">To ${view.commanders.map(addressee)}</div>
      ${draftBox(page, "note", "Your note. It arrives at once, even in a held turn.", 3)}
      <div class="row">
        ${button(to.length ? "Send" : "Keep for myself", () => sendDraft(page, "note", { to }), { look: "primary", disabled })}
      </div>
    </section>
    ${given(view.reports, (reports) => reports.toReversed().map((report) => dispatch(page, report)))}`;
}

import { drawUp } from "../../conduct/tasks.js";
import { sideMark } from "../../page/icons.js";
import { button, given, html } from "../../page/lit.js";
import { count, figure, listed, seatName } from "../../page/words.js";

/** What a step needs of the referee besides its rulings: the envelopes, the plans, and the post. */
export const guidance = (desk, { phase }) => STEPS[phase]?.(desk);

const toThePost = (desk, label) => button(label, () => desk.set({ drawer: "Post" }));

function interval(desk) {
  const { view, page } = desk;
  const { miles, minutes } = view.panels.table_a;
  const unsealed = view.turn === 1 && !view.rulings.some(({ procedure }) => procedure === "envelopes");
  const lengthen = () =>
    button(`Make it ${figure(minutes)} min`, () => desk.change({ type: "turn-length", minutes }), {
      disabled: page.busy,
    });
  return html`${given(minutes, () => html`<p class="aside">The nearest enemies are ${figure(Number(miles.toFixed(1)))} miles apart, which calls for ${count(minutes, "minute")}.</p>`)}
    <div class="row">
      ${given(minutes && minutes !== view.turn_minutes, lengthen)}
      ${given(unsealed, () => button("Throw for the envelopes", () => drawUp(desk, { procedure: "envelopes" })))}
    </div>`;
}

function orders(desk) {
  const { view } = desk;
  const line = ({ seat, side, ordered, ready }) => {
    const planned = view.reports.some((report) => report.kind === "plan" && report.from === seat);
    const plan = view.turn === 1 && (planned ? "plan handed in" : "no plan yet");
    const said = [plan, ordered ? "has ordered" : ready ? "no new orders" : "no orders yet"];
    return html`<li><span>${sideMark(side)}${seatName(seat)} <span class="aside">${said.filter(Boolean).join(", ")}</span></span></li>`;
  };
  const unwarranted = ({ writer, addressee }) =>
    html`<p class="remark">${writer} changes an order to ${addressee}, and no dispatch has come in since.
      Allow it only if what is in sight warrants it.</p>`;
  return html`<ul class="lines">${view.commanders.map(line)}</ul>
    ${view.dispatches.filter(({ id }) => view.panels.table_a.unwarranted.includes(id)).map(unwarranted)}
    <div class="row">${toThePost(desk, "Log a paper or sealed order")}</div>`;
}

function movement(desk) {
  const inState = (state) => desk.view.dispatches.filter((one) => one.state === state).length;
  const post = [
    inState("riding") && `${count(inState("riding"), "messenger")} on the way`,
    inState("sealed") && `${count(inState("sealed"), "envelope")} still sealed`,
  ].filter(Boolean);
  return html`<p class="aside">Move the pieces, and note scouts and fire opened. ${given(post, () => `There ${post.length > 1 || !post[0].startsWith("1 ") ? "are" : "is"} ${listed(post)}.`)}</p>
    ${given(post, () => html`<div class="row">${toThePost(desk, "See the post")}</div>`)}`;
}

const corrections = (desk) =>
  html`<p class="aside">Bring on any new troops. Prisoners, spies and rumour may bring a report, true or not.</p>
    <div class="row">${toThePost(desk, "Add a report")}${button("Pin boards", () => desk.set({ drawer: "Pin boards" }))}</div>`;

const STEPS = { interval, orders, movement, corrections };

import { Store } from "../../link/storage.js";
import { sideMark } from "../../page/icons.js";
import { button, given, html, keyed } from "../../page/lit.js";
import { Page } from "../../page/page.js";
import { seatName } from "../../page/words.js";
import { playerScreen } from "../../player/screen.js";
import { savePicture } from "../../replay/way-in.js";

/** Enough to draw her page until her own set-up has come. */
const setupOf = (seat, { name, map, rules, seats }) => ({
  ...{ name, map, rules, seats },
  ...seats.find((one) => one.seat === seat),
  briefing: { general: "", special: "" },
});

/** A player's page, drawn by her own code from the very bytes that she gets. It acts for her only if he says so. */
class HerPage extends Page {
  borrowed = true;
  playing = false;
  #umpires;
  #followed = null;

  constructor(umpires, seat) {
    super(umpires.api, setupOf(seat, umpires.setup), new Store("sessionStorage", `view-of-${seat}`));
    this.#umpires = umpires;
    this.pictures = umpires.pictures;
    this.paint = () => umpires.draw();
  }

  fetchSetup() {
    return this.api.get(`seats/${encodeURIComponent(this.setup.seat)}/setup`);
  }

  async send(...commands) {
    const { seat } = this.setup;
    if (this.playing) {
      const sent = await this.#umpires.send(...commands.map((command) => ({ ...command, as: seat })));
      // A mark of hers changes nothing in his own view.
      this.#followed = null;
      return sent;
    }
    this.#umpires.complain("You are only looking at this page. To act for its player, tap Play this seat.");
    return false;
  }

  /** Her view changes only when his does. */
  async follow(umpiresView) {
    if (umpiresView === this.#followed) return;
    this.#followed = umpiresView;
    try {
      const view = await this.api.get(`seats/${encodeURIComponent(this.setup.seat)}/view`);
      if (umpiresView === this.#followed) this.receive(JSON.stringify(view));
    } catch (failure) {
      this.#umpires.complain(failure.message);
    }
  }
}

/** Gives the template of the view that the umpire is looking at, if any, in a frame that cannot be mistaken. */
export function herViews(desk) {
  const opened = new Map();
  const close = () => desk.set({ lookingAt: null });
  const framed = (seat) => {
    if (!opened.has(seat)) {
      const page = new HerPage(desk.page, seat);
      page.playing = desk.view.commanders.some((one) => one.seat === seat && one.revoked);
      opened.set(seat, { page, screen: playerScreen(page) });
    }
    const { page, screen } = opened.get(seat);
    const [side, title] = [page.setup.side, seatName(seat)];
    const play = () => {
      page.playing = !page.playing;
      desk.page.draw();
    };
    page.follow(desk.view);
    return html`<div class="her-view" role="dialog" data-side=${side} aria-label="What ${title} sees" data-takes-focus>
      <div class="frame-head"><h2>${sideMark(side)}What ${title} sees</h2>
        <div class="row">${button("Play this seat", play, { pressed: page.playing })}${savePicture(desk.page, seat)}</div>${button("Back to the truth", close)}
      </div>
      ${given(page.view, screen)}
    </div>`;
  };
  return () => given(desk.lookingAt, (seat) => keyed(seat, framed(seat)));
}

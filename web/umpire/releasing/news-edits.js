import { LONGEST_NOTE } from "../../page/dispatch.js";
import { idsOf } from "../../page/troops.js";

const STRIKABLE = ["enemy", "report", "dispatch", "outpost"];

/** What the umpire has said yes to, struck out and added for the coming release. It survives a reload. */
export class NewsEdits {
  #page;

  constructor(page) {
    this.#page = page;
  }

  static additionKey = (seat) => `addition/${seat}`;

  /** Whether she will be told this item. */
  tells(seat, item) {
    return this.#verdicts[keyOf(seat, item)] ?? item.suggested;
  }

  decide(seat, items, told) {
    const decided = Object.fromEntries(items.map((item) => [keyOf(seat, item), told]));
    this.#page.remember("verdicts", { ...this.#verdicts, ...decided });
  }

  /** Every commander's items of these kinds that will, or will not, be told. */
  items(kinds, told) {
    return this.#page.view.commanders.flatMap(({ seat, news }) =>
      news.filter((item) => kinds.includes(item.kind) && this.tells(seat, item) === told),
    );
  }

  /** Adds what she will see and hear, as far as he lets her, to his line for her. */
  draftAccount(seat) {
    const { show, strike } = this.command;
    const [page, key] = [this.#page, NewsEdits.additionKey(seat)];
    return page.attempt(async () => {
      const { text } = await page.api.post("drafts", { seat, show, strike });
      page.remember(key, [page.memory.get(key, "").trim(), text].filter(Boolean).join("\n").slice(0, LONGEST_NOTE));
    });
  }

  get command() {
    const addition = ({ seat }) => ({ to: seat, text: this.#page.memory.get(NewsEdits.additionKey(seat), "").trim() });
    return {
      type: "release",
      show: idsOf(this.items(["sighting"], true)),
      strike: idsOf(this.items(STRIKABLE, false)),
      add: this.#page.view.commanders.map(addition).filter(({ text }) => text),
    };
  }

  clear() {
    for (const { seat } of this.#page.view.commanders) this.#page.remember(NewsEdits.additionKey(seat), "");
    this.#page.remember("verdicts", {});
  }

  get #verdicts() {
    return this.#page.memory.get("verdicts", {});
  }
}

// An undo can hand an id to other news, which his verdict was not about.
const keyOf = (seat, { id, kind, text }) => `${seat}/${id}/${kind === "report" ? text : ""}`;

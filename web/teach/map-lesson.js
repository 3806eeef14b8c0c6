import { numberIn } from "../bench/fields.js";
import { openPhoto } from "./photo.js";

/** A map in the making. Until it is approved, it exists only in this tab. */
export class MapLesson {
  photo = null;
  widthMm = "";
  heightMm = "";
  name = "";
  made = null;
  #page;

  constructor(page) {
    this.#page = page;
  }

  set(changes) {
    Object.assign(this, changes);
    this.#page.draw();
  }

  take(file) {
    this.#page.attempt(async () => {
      this.set({ photo: await openPhoto(this.#page, file), made: null });
      this.#page.turnTo("Map");
    });
  }

  straighten() {
    this.#make(this.photo.corners, numberIn(this.widthMm), numberIn(this.heightMm));
  }

  /** A quarter turn clockwise. The paper stays the size that it was. */
  turn() {
    const { corners, width_mm, height_mm } = this.made;
    this.#make([corners[3], ...corners.slice(0, 3)], height_mm, width_mm);
  }

  approve() {
    const { picture, width_mm } = this.made;
    this.#page.attempt(async () => {
      const name = await this.#page.save("maps", { name: this.name, picture, width_mm, approved: true });
      if (!name) return;
      this.set({ photo: null, made: null, name: "" });
      this.#page.turnTo("Game", `The map “${name}” is approved and saved.`);
    });
  }

  #make(corners, width_mm, height_mm) {
    this.#page.attempt(async () => {
      const made = await this.#page.step("straighten", { photo: this.photo.original, corners, width_mm, height_mm });
      this.set({ made: { ...made, corners } });
    });
  }
}

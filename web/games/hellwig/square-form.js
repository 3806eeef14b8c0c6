import { form, submitButton } from "../../page/forms.js";
import { html } from "../../page/lit.js";

/** For the keyboard: `onSquares` gets one square, or two corners. */
export const squareForm = (verb, onSquares) =>
  form(
    "Type a square",
    "typed",
    ({ squares }, element) => {
      onSquares(squares.match(/\d+:\d+/g).map((one) => one.replace(/\b0+(?=\d)/g, "")));
      element.reset();
    },
    html`<input type="text" name="squares" required aria-label="Square, or two corners" placeholder="5:3, or corners 5:3-8:4"
        pattern="\\s*\\d{1,3}:\\d{1,3}(\\s*-\\s*\\d{1,3}:\\d{1,3})?\\s*" title="Column and row, such as 5:3 or 5:3-8:4" />
      ${submitButton(verb, false)}`,
  );

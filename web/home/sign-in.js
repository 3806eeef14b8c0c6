import { titlePage } from "../page/join.js";
import { html } from "../page/lit.js";
import { tidyKey } from "./key.js";

export function signInPage(owner) {
  const submit = (event) => {
    event.preventDefault();
    owner.signIn(tidyKey(event.target.elements.key.value));
  };
  return titlePage(html`
    <form class="sign-in" @submit=${submit}>
      <h2><label for="key">The owner's key</label></h2>
      <input id="key" name="key" type="password" autocomplete="current-password" placeholder="Four groups of four" required />
      <button class="primary" ?disabled=${owner.busy}>Sign in</button>
    </form>
    <p class="aside">
      It was printed when the Companion was installed or started. A Raspberry Pi also has it on its memory card, as
      <code>companion-key.txt</code>, where any computer can read it.
    </p>
    <h2>If you are a player</h2>
    <p>You need no key. Ask the umpire for your QR code.</p>
  `);
}

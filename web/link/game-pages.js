/**
 * A rule set's own `screens`, and for the umpire's its `cards`, `overRuling`, `rulingsAtHand`, `papers`, `paperNotes`,
 * `layers`, `firePhase` and `firstStep`. Each is optional.
 */
export async function gamePages({ name, pages }) {
  if (!pages) return {};
  const folder = `/static/games/${name}`;
  const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `${folder}/game.css` });
  const styled = new Promise((resolve) => Object.assign(sheet, { onload: resolve, onerror: resolve }));
  document.head.append(sheet);
  const [module] = await Promise.all([import(`${folder}/index.js`), styled]);
  return module;
}

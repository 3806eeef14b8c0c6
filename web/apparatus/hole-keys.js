const HOLES_A_ROW = 10;

/** For a track's `keydown`. A track is one stop for Tab, and the arrow keys go from hole to hole. */
export function moveByKey(event) {
  const { key, target, currentTarget: track } = event;
  const holes = [...track.querySelectorAll(".hole")];
  // Tab goes on from wherever the focus is, and must not come to this track's own stop.
  if (key === "Tab") track.querySelector('[tabindex="0"]').focus({ preventScroll: true });
  const row = track.dataset.track === "table" ? HOLES_A_ROW : 1;
  const at = holes.indexOf(target);
  const to = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    ArrowUp: at - row,
    ArrowDown: at + row,
    Home: 0,
    End: holes.length - 1,
  }[key];
  if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  holes[to]?.focus();
}

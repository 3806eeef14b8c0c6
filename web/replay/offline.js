import { Replay } from "./replay.js";

const { record, map, pictures } = JSON.parse(document.getElementById("replay").textContent);

new Replay(record, (file) => (file ? pictures[file] : map)).draw();

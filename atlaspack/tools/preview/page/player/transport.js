// The controls around the player's canvas: the title and the play buttons.
import { labelOf } from "../common/atlas.js";
import { byId, faint, isolated, rounded, sum } from "../common/dom.js";
import "../editor/edits.js";
import { observe, state, update } from "../shell/state.js";
import { following, restart, start, stepBy, togglePlaying } from "./playing.js";

function endingOf(sequence) {
  const next = following(sequence);
  if (!next) return "plays once";
  return next === sequence ? "loops" : `then ${isolated(next.animation)}`;
}

byId("again").onclick = restart;
byId("back").onclick = () => stepBy(-1);
byId("forward").onclick = () => stepBy(1);
byId("play").onclick = togglePlaying;
byId("speed").onchange = ({ target }) => update({ speed: Number(target.value) });
byId("repeat").onchange = toggleRepeat;

export function toggleRepeat() {
  const hasEnded = state.sprite.finished || state.sprite.sequence !== state.chosen;
  if (!state.repeats && hasEnded) start(state.chosen, { repeats: true });
  else update({ repeats: !state.repeats });
}

observe(
  () => [state.speed, state.repeats],
  (speed, repeats) => {
    byId("speed").value = speed;
    byId("repeat").checked = repeats;
  },
);
observe(
  () => [state.isPlaying && !state.sprite.finished],
  (isRunning) => {
    byId("play").ariaLabel = isRunning ? "Pause" : "Play";
    byId("play")
      .querySelector("use")
      .setAttribute("href", isRunning ? "#icon-pause" : "#icon-play");
  },
);
observe(
  () => [state.sprite.sequence, state.chosen],
  (sequence, chosen) => {
    const before = sequence.animation === chosen.animation ? "" : ` after ${isolated(chosen.animation)}`;
    byId("title").replaceChildren(labelOf(sequence), faint(before));
  },
);
observe(
  () => [state.sprite.sequence, state.sprite.frameNumber, state.edition],
  (sequence, number) => {
    const count = sequence.frames.length;
    const isStill = count === 1 && following(sequence) === sequence;
    const timing = isStill ? "" : ` · ${rounded(sum(sequence.durations), 0)} ms, ${endingOf(sequence)}`;
    byId("position").replaceChildren(`Frame ${number + 1} of ${count}`, faint(timing));
  },
);

// The controls around the player's canvas: the title, the play buttons and the strip of frames.
import { labelOf, thumbnail, trimmedBox, unionOf } from "./atlas.js";
import { byId, element, faint, rounded, setPressed, sum } from "./dom.js";
import { isEdited } from "./marks.js";
import { following, restart, seek, start, stepBy, togglePlaying } from "./playing.js";
import { observe, state, update } from "./state.js";
import { virtualList } from "./virtual.js";

let stripBox = null; // the same part of every frame, so that the strip shows the movement
const strip = virtualList(byId("strip"), 64, makeStripItem, true);

function makeStripItem(number) {
  const { sequence } = state.sprite;
  const frame = sequence.frames[number];
  const button = element(
    "button",
    { title: frame.name, ariaLabel: `Frame ${number + 1}`, tabIndex: -1, onclick: () => seek(number) },
    thumbnail(frame, 52, stripBox),
    `${rounded(sequence.durations[number], 1)} ms`,
  );
  markStripItem(button, number);
  return button;
}

function markStripItem(button, number) {
  setPressed(button, number === state.sprite.number);
  button.classList.toggle("edited", isEdited(state.sprite.sequence, number));
}

function endingOf(sequence) {
  const next = following(sequence);
  if (!next) return "plays once";
  return next === sequence ? "loops" : `then ${next.animation}`;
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
    const before = sequence.animation === chosen.animation ? "" : ` after ${chosen.animation}`;
    byId("title").replaceChildren(labelOf(sequence), faint(before));
  },
);
observe(
  () => [state.sprite.sequence],
  (sequence) => {
    stripBox = unionOf(sequence.frames.map(trimmedBox));
    strip.reset(sequence.frames.length);
  },
);
observe(
  () => [state.sprite.sequence, state.sprite.number, state.edition, state.tab],
  (sequence, number) => {
    const count = sequence.frames.length;
    const isStill = count === 1 && following(sequence) === sequence;
    const timing = isStill ? "" : ` · ${rounded(sum(sequence.durations), 0)} ms, ${endingOf(sequence)}`;
    byId("position").replaceChildren(`Frame ${number + 1} of ${count}`, faint(timing));
    strip.reveal(number);
    strip.items.forEach(markStripItem);
  },
);

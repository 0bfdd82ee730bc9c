// Chooses what plays, and runs the playback clock.
import { DEFAULT, facingsOf } from "../common/atlas.js";
import { advance, continuedIn, newSprite } from "../common/sprite.js";
import { observe, state, update } from "../shell/state.js";

// A tab in the background gets no animation frames, and should not fast-forward when it returns.
const LONGEST_TICK_MS = 1000;

/** The state that plays this sprite, with its other orientations at the same frame and time. */
export function withSprite(sprite, atlas = state.atlas) {
  const facings = facingsOf(atlas, sprite.sequence).filter((sequence) => sequence !== sprite.sequence);
  return { sprite, others: facings.map((sequence) => continuedIn(sequence, sprite)) };
}

/** The animation in this orientation, or else in any. */
export function nearestSequence(atlas, set, animation, orientation) {
  const facings = atlas.sets.get(set)?.get(animation);
  const usual = [orientation, DEFAULT, "S", "front", "down", "right", "E"].find((name) => facings?.has(name));
  return facings?.get(usual) ?? facings?.values().next().value;
}

export function start(sequence, changes = {}, number = 0) {
  const facing = sequence === state.chosen ? state.facing : null;
  update({ chosen: sequence, facing, ...withSprite(newSprite(sequence, number)), ...changes });
}

/** If one set lacks the orientation that the artist picked, the next set that has it shows it again. */
const wantedFacing = () => state.facing ?? state.sprite.orientation;

/** Plays an animation from the list. The same animation in another set carries on, as in a game. */
export function choose(set, animation, facing = wantedFacing()) {
  const { sprite } = state;
  const sequence = nearestSequence(state.atlas, set, animation, facing);
  const isOtherLook = set !== sprite.set && animation === sprite.animation && !sprite.finished;
  if (isOtherLook) update({ chosen: sequence, facing, ...withSprite(continuedIn(sequence, sprite)) });
  else start(sequence, { facing, standsIn: false });
}

/** Changes the set or the orientation without restarting the animation. */
export function switchTo(set, facing = wantedFacing()) {
  const { atlas, sprite } = state;
  const sequence = nearestSequence(atlas, set, sprite.animation, facing);
  const chosen = atlas.sets.get(set).get(state.chosen.animation)?.get(sequence.orientation) ?? sequence;
  update({ chosen, facing, ...withSprite(continuedIn(sequence, sprite)) });
}

/** Before an edit. If playback has gone on to `next`, it returns to the animation that the artist chose. */
export function pauseOnChosen(changes = {}) {
  const { sequence, frameNumber } = state.sprite;
  if (state.isPlaying && sequence !== state.chosen) start(state.chosen, { isPlaying: false, ...changes });
  else update({ isPlaying: false, ...withSprite(newSprite(sequence, frameNumber)), ...changes });
}

export function setsWith(animation) {
  return [...state.atlas.sets].filter(([, animations]) => animations.has(animation)).map(([set]) => set);
}

export const following = ({ atlas, set, next, orientation }) => atlas.findSequence(set, next, orientation);

export function seek(number) {
  const { sequence } = state.sprite;
  const count = sequence.frames.length;
  update({ isPlaying: false, ...withSprite(newSprite(sequence, (number + count) % count)) });
}

export const stepBy = (count) => seek(state.sprite.frameNumber + count);
export const restart = () => start(state.chosen, { isPlaying: true });

export function togglePlaying() {
  if (state.sprite.finished) restart();
  else if (state.isPlaying) update({ isPlaying: false, ...withSprite(state.sprite) });
  else update({ isPlaying: true });
}

let nextTick = 0;

function tickFrom(then) {
  nextTick = requestAnimationFrame(() => {
    const now = performance.now();
    tickFrom(now);
    const elapsed = Math.min(now - then, LONGEST_TICK_MS) * state.speed;
    const { sprite, others } = state;
    const before = sprite.sequence;
    // While a mark is being edited, the animation must not go on to its `next`.
    const repeats = state.repeats || state.tool !== null;
    for (const each of [sprite, ...others]) advance(each, elapsed, repeats);
    update(sprite.sequence === before ? {} : withSprite(sprite));
  });
}

observe(
  () => [state.isPlaying && state.tab === "player" && !state.sprite.finished],
  (isRunning) => {
    cancelAnimationFrame(nextTick);
    if (isRunning) tickFrom(performance.now());
  },
);

// Playback, by the rules of the runtimes.
import { findSequence } from "./atlas.js";

// Frames of a microsecond must not hold the page up.
const MOST_STEPS_AT_ONCE = 10_000;

export function newSprite(sequence, number = 0, time = 0) {
  const { set, orientation } = sequence;
  return {
    set,
    orientation,
    sequence,
    number: Math.min(number, sequence.frames.length - 1),
    time,
    finished: false,
  };
}

export const frameOf = (sprite) => sprite.sequence.frames[sprite.number];

/** Another set or orientation keeps the frame number and the time spent in it. */
export function continuedIn(sequence, sprite) {
  const { finished } = sprite;
  return { ...newSprite(sequence, finished ? Infinity : sprite.number, sprite.time), finished };
}

export function advance(sprite, milliseconds, atlas, repeats) {
  sprite.time += milliseconds;
  for (let steps = 0; !sprite.finished && sprite.time >= sprite.sequence.durations[sprite.number]; steps++) {
    const { sequence } = sprite;
    sprite.time = steps < MOST_STEPS_AT_ONCE ? sprite.time - sequence.durations[sprite.number] : 0;
    if (sprite.number + 1 < sequence.frames.length) {
      sprite.number++;
      continue;
    }
    const next = repeats ? sequence : findSequence(atlas, sprite.set, sequence.next, sprite.orientation);
    Object.assign(sprite, next ? { sequence: next, number: 0 } : { finished: true, time: 0 });
  }
}

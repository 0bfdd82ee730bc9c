// Plays an animation in the same way as the runtimes.
import { findSequence } from "./atlas.js";

// Extremely short frames must not freeze the browser.
const MOST_STEPS_AT_ONCE = 10_000;
const FILE_ROUNDING_MS = 0.0000501; // durations are written with four decimals
const MAX_DENOMINATOR = 100;

// A step such as 1000/60 is not exact in a float. So that a game with a fixed step neither runs late nor
// drifts, a frame that ends within rounding error of an update is taken to end exactly on it.
const FLOAT_ERROR = 2.5e-7; // relative: a few roundings of a 32-bit float
const MIN_ERROR_MS = 1e-9; // covers the arithmetic on doubles
const MAX_ERROR_MS = 0.05;

export function newSprite(sequence, number = 0, time = 0) {
  const { set, orientation } = sequence;
  return {
    set,
    orientation,
    sequence,
    number: Math.min(number, sequence.frames.length - 1),
    time,
    errorMs: 0, // how far off `time` may be, from the rounding of steps
    finished: false,
  };
}

export const frameOf = (sprite) => sprite.sequence.frames[sprite.number];

/** Another set or orientation keeps the frame number and the time spent in it. */
export function continuedIn(sequence, sprite) {
  const { finished, errorMs } = sprite;
  return { ...newSprite(sequence, finished ? Infinity : sprite.number, sprite.time), finished, errorMs };
}

/** The fraction that a duration was rounded from, such as 200/3 for 66.6667, or else the duration. */
function unrounded(written) {
  if (written < 1) return written;
  const fromFps = 1000 / Math.max(1, Math.round(1000 / written));
  if (Math.abs(fromFps - written) <= FILE_ROUNDING_MS) return fromFps;
  if (Math.round(written * 10_000) % 10 === 0) return written; // fewer than four decimals
  for (let denominator = 2; denominator <= MAX_DENOMINATOR; denominator++) {
    const fraction = Math.round(written * denominator) / denominator;
    if (Math.abs(fraction - written) <= FILE_ROUNDING_MS) return fraction;
  }
  return written;
}

export function advance(sprite, milliseconds, atlas, repeats) {
  sprite.time += milliseconds;
  // Whole milliseconds are exact.
  if (milliseconds % 1) sprite.errorMs = Math.min(sprite.errorMs + milliseconds * FLOAT_ERROR, MAX_ERROR_MS);
  for (let steps = 0; !sprite.finished; steps++) {
    const { sequence } = sprite;
    const written = sequence.durations[sprite.number];
    if (sprite.time < written - MAX_ERROR_MS) break;
    const duration = unrounded(written);
    // Even the shortest frame takes some time, and a step of the written duration is always enough.
    const tolerance = Math.min(sprite.errorMs + MIN_ERROR_MS, duration / 2) + Math.abs(duration - written);
    if (sprite.time < duration - tolerance) break;
    if (sprite.time <= duration + tolerance || steps >= MOST_STEPS_AT_ONCE) {
      Object.assign(sprite, { time: 0, errorMs: 0 });
    } else {
      sprite.time -= duration;
    }
    if (sprite.number + 1 < sequence.frames.length) {
      sprite.number++;
      continue;
    }
    const next = repeats ? sequence : findSequence(atlas, sprite.set, sequence.next, sprite.orientation);
    Object.assign(sprite, next ? { sequence: next, number: 0 } : { finished: true, time: 0 });
  }
}

// Makes the runtime's sprites for the page's sequences.
import { Sprite } from "./runtime.js";

export function newSprite(sequence, number = 0, time = 0) {
  const sprite = new Sprite(sequence.atlas, sequence.set, sequence.animation, sequence.orientation);
  sprite.seek(number, time);
  return sprite;
}

/** Another set, orientation or build keeps the frame number and the time spent in it. */
export function continuedIn(sequence, sprite) {
  if (sequence.atlas === sprite.atlas && sequence.animation === sprite.animation) {
    const continued = sprite.clone();
    continued.select(sequence.set, sequence.animation, sequence.orientation);
    return continued;
  }
  if (!sprite.finished) return newSprite(sequence, sprite.frameNumber, sprite.timeInFrame);
  const continued = newSprite(sequence, sequence.frames.length - 1);
  if (sequence.next === null) continued.update(sequence.durations.at(-1));
  return continued;
}

/** With `repeats`, the animation starts again instead of going on to its `next`. */
export function advance(sprite, milliseconds, repeats) {
  const { animation } = sprite;
  const again = () => sprite.play(animation, true);
  sprite.onCompleted = repeats ? again : null;
  sprite.update(milliseconds);
  // One update makes a limited number of callbacks.
  if (repeats && (sprite.finished || sprite.animation !== animation)) again();
}

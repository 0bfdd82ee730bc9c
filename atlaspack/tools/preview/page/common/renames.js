// Finds what a later build calls a sequence, a set or a frame. They are recognised by the shapes of their frames.
import { trimmedBox } from "./atlas.js";

const NAME_PARTS = ["set", "animation", "orientation"];

const frameShape = (frame) => [frame.size, trimmedBox(frame)];
const sequenceShape = ({ frames }) => JSON.stringify(frames.map(frameShape));

/** For a sequence that the build lacks: a new one of the same shape, whose name differs in one part. */
export function renamedSequence(atlas, missing, old) {
  if (atlas.byKey.has(missing.key)) return undefined;
  const isKin = (each) => NAME_PARTS.filter((part) => each[part] !== missing[part]).length === 1;
  const shape = sequenceShape(missing);
  const found = atlas.sequences.filter(
    (each) => !old.byKey.has(each.key) && isKin(each) && sequenceShape(each) === shape,
  );
  return mostAlike(found, missing.set, (set) => set.split("/").reverse());
}

/** The first of the sequences whose set, once split, begins with most of the parts of this one. */
export function mostAlike(sequences, wantedSet, split) {
  const parts = split(wantedSet);
  const score = ({ set }) => [...split(set), null].findIndex((part, index) => part !== parts[index]);
  return sequences.reduce((best, each) => (score(each) > score(best) ? each : best), sequences[0]);
}

export function renamedSet(atlas, set, old) {
  if (atlas.sets.has(set)) return undefined;
  for (const sequence of old.sequences) {
    const renamed = sequence.set === set && renamedSequence(atlas, sequence, old);
    if (renamed) return renamed.set;
  }
}

/** The frame of this name, or else the one that has its place in a sequence. */
export function frameIn(atlas, frame, old) {
  const inPlace = ({ sequence, number }) => {
    const now = atlas.byKey.get(sequence.key) ?? renamedSequence(atlas, sequence, old);
    return now?.frames.length === sequence.frames.length ? now.frames[number] : undefined;
  };
  return atlas.frames.get(frame.name) ?? frame.uses.map(inPlace).find(Boolean);
}

/** The share of an atlas's frames that another has too, with the same name and shape. */
export function shareOfFrames(atlas, other) {
  const shapeIn = ({ frames }, name) => frames.has(name) && JSON.stringify(frameShape(frames.get(name)));
  const same = [...atlas.frames.keys()].filter((name) => shapeIn(atlas, name) === shapeIn(other, name));
  return same.length / atlas.frames.size;
}

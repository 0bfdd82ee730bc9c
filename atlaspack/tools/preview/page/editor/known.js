// What the build gave each value that the artist has touched, so that a change from outside the page is noticed.
// A cell is one field of one base frame: { sequence, field, index }. Its address outlasts the build.
import { within } from "../common/atlas.js";
import { builtValue } from "./bases.js";
import { isSameValue } from "./fields.js";

// By atlas, then by address. `seen` is the value that the artist knows of, and `built` that of the last build.
const knownByAtlas = new Map();

export const cellAddress = ({ sequence, field, index }) => ({
  key: sequence.key,
  field,
  id: sequence.basis.frames[index].id,
});

/** Undefined while the atlas lacks the frame. */
export function cellIn(atlas, { key, field, id }) {
  const sequence = atlas.byKey.get(key);
  const index = sequence?.basis.indexOfId.get(id);
  return index === undefined ? undefined : { sequence, field, index };
}

export const addressText = ({ key, field, id }) => JSON.stringify([key, field, id]);
export const knownIn = (atlas) => within(knownByAtlas, atlas.id);
const knownOf = (cell) => within(knownByAtlas, cell.sequence.atlasId).get(addressText(cellAddress(cell)));

export function markSeen(cell) {
  const [address, built] = [cellAddress(cell), builtValue(cell)];
  within(knownByAtlas, cell.sequence.atlasId).set(addressText(address), { ...address, seen: built, built });
}

export const isKnown = (cell) => Boolean(knownOf(cell));
export const hasUnseenChange = (cell) => isKnown(cell) && !isSameValue(knownOf(cell).seen, builtValue(cell));
export const knownCells = (atlas) => [...knownIn(atlas).values()].flatMap((at) => cellIn(atlas, at) ?? []);

/** Takes in a build. Returns how its values differ from the last one's, by address. */
export function takeBuild(atlas) {
  const changes = new Map();
  for (const [text, known] of knownIn(atlas)) {
    const cell = cellIn(atlas, known);
    if (!cell || isSameValue(known.built, builtValue(cell))) continue;
    changes.set(text, { from: known.built, to: builtValue(cell) });
    known.built = builtValue(cell);
  }
  return changes;
}

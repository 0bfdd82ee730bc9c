// The atlas: the runtime's frames and sequences with what only the page needs.
import { isolated } from "./dom.js";
import { newPageImage } from "./images.js";
import { Atlas } from "./runtime.js";

export const DEFAULT = "Default";

const COMPASS = "e ene ne nne n nnw nw wnw w wsw sw ssw s sse se ese".split(" ");
const WAYS = new Map(
  Object.entries({ right: [1, 0], up: [0, 1], back: [0, 1], left: [-1, 0], down: [0, -1], front: [0, -1] }),
);

export function indexAtlas({ native, pageImages: images, ...summary }) {
  const [atlas, pageImages] = [Atlas.parse(native), images.map(newPageImage)];
  const { scale, premultiplied, sequences } = atlas;
  const frames = new Map(atlas.frames.map((frame) => [frame.name, frame]));
  for (const frame of atlas.frames) {
    Object.assign(frame, { pageImage: pageImages[frame.page], uses: [] });
    for (const piece of frame.pieces) piece.frame = frame;
  }
  const sets = new Map(); // sets.get(set).get(animation).get(orientation) is a sequence
  for (const sequence of sequences) {
    const { set, animation, orientation } = sequence;
    const key = JSON.stringify([set, animation, orientation]);
    Object.assign(sequence, { key, atlas, atlasId: summary.id });
    within(within(sets, set), animation).set(orientation, sequence);
    sequence.frames.forEach((frame, number) => frame.uses.push({ sequence, number }));
  }
  const byKey = new Map(sequences.map((sequence) => [sequence.key, sequence]));
  const hasSplitFrames = atlas.frames.some((frame) => frame.pieces.length > 1);
  const pages = native.images;
  return {
    ...summary,
    scale,
    premultiplied,
    hasSplitFrames,
    pages,
    pageImages,
    frames,
    sets,
    sequences,
    byKey,
  };
}

/** Returns the map under this key, and creates it if there is none. */
export function within(map, key) {
  if (!map.has(key)) map.set(key, new Map());
  return map.get(key);
}

/** The sequence's animation in all its orientations, clockwise from north. */
export function facingsOf(atlas, { set, animation }) {
  const bearing = ({ orientation }) => (450 - (angleOf(orientation) ?? NaN)) % 360;
  const place = (sequence) => (Number.isNaN(bearing(sequence)) ? -1 : bearing(sequence));
  return [...atlas.sets.get(set).get(animation).values()].sort((one, other) => place(one) - place(other));
}

/** Degrees anticlockwise from east, or null for a name that is not a direction. */
export function angleOf(orientation) {
  const name = orientation.toLowerCase();
  if (COMPASS.includes(name)) return 22.5 * COMPASS.indexOf(name);
  if (/^[0-9]{1,3}$/.test(name)) return Number(name) % 360;
  const ways = name.split("-").map((word) => WAYS.get(word));
  if (ways.includes(undefined)) return null;
  const [x, y] = ways.reduce((total, way) => [total[0] + way[0], total[1] + way[1]]);
  return x || y ? (Math.round((Math.atan2(y, x) * 180) / Math.PI) + 360) % 360 : null;
}

export function labelOf({ set, animation, orientation }) {
  const parts = [set, animation, orientation].filter((part) => part !== DEFAULT);
  return parts.map(isolated).join(" / ") || DEFAULT;
}

/** Where a piece is in the untrimmed frame. */
export const drawnBox = ({ offset, size }) => ({ ...offset, ...size });

/** Where the trimmed pixels are in the untrimmed frame. */
export const trimmedBox = (frame) => unionOf(frame.pieces.map(drawnBox));

export function unionOf(boxes) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, w = 0, h = 0 } of boxes) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + w), Math.max(bottom, y + h)];
  }
  return { x: left, y: top, w: right - left, h: bottom - top };
}

// The distinct rectangles of a page, and the frames that draw from each. With --pieces, they may overlap.
import { unionOf } from "../common/atlas.js";
import { sum } from "../common/dom.js";

/** Returns the spaces of each page, and gives every piece its `space`. */
export function findSpaces(frames, pageCount) {
  const pages = Array.from({ length: pageCount }, () => new Map());
  for (const piece of [...frames].flatMap((frame) => frame.pieces)) {
    const { x, y, w, h } = piece.rectangle;
    const [found, key] = [pages[piece.frame.page], `${x} ${y} ${w} ${h}`];
    if (!found.has(key)) found.set(key, { x, y, w, h, pieces: [], overlapping: [] });
    piece.space = found.get(key);
    piece.space.pieces.push(piece);
  }
  const spaces = pages.map((found) => [...found.values()]);
  spaces.forEach(linkOverlapping);
  return spaces;
}

function linkOverlapping(spaces) {
  const sorted = [...spaces].sort((one, other) => one.y - other.y);
  sorted.forEach((space, index) => {
    for (let next = index + 1; sorted[next]?.y < space.y + space.h; next++) {
      const other = sorted[next];
      if (other.x >= space.x + space.w || space.x >= other.x + other.w) continue;
      space.overlapping.push(other);
      other.overlapping.push(space);
    }
  });
}

export const areaOf = ({ w, h }) => w * h;
export const framesIn = (spaces) => [...new Set(spaces.flatMap(({ pieces }) => pieces.map((p) => p.frame)))];
export const setsIn = (space) => new Set(framesIn([space]).flatMap((f) => f.uses.map((u) => u.sequence.set)));

/** For each page that holds frames of the set, how many. */
export function framesOnPages({ sequences }, set) {
  const counts = new Map();
  const frames = new Set(sequences.filter((each) => each.set === set).flatMap((each) => each.frames));
  for (const { page } of frames) counts.set(page, (counts.get(page) ?? 0) + 1);
  return counts;
}

/** The other frames that draw some or all of this piece's pixels. */
export function sharersOf(piece) {
  piece.sharers ??= framesIn([piece.space, ...piece.space.overlapping]).filter((f) => f !== piece.frame);
  return piece.sharers;
}

/** Spaces that overlap were cut from one sprite. Each gets a part of its area, in proportion to its own. */
export function areasOfSpaces(spaces) {
  const areas = new Map();
  for (const first of spaces) {
    if (areas.has(first)) continue;
    const linked = new Set([first]);
    for (const space of linked) for (const other of space.overlapping) linked.add(other);
    const share = areaOf(unionOf(linked)) / sum([...linked].map(areaOf));
    for (const space of linked) areas.set(space, areaOf(space) * share);
  }
  return areas;
}

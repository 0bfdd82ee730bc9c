// The atlas: the runtime's frames and sequences with what only the page needs, and drawing from the pages.
import { isolated } from "./dom.js";
import { VISIBLE } from "./fields.js";
import { encodingOf, newPageImage } from "./images.js";
import { Atlas } from "./runtime.js";

export const DEFAULT = "Default";

const COMPASS = "e ene ne nne n nnw nw wnw w wsw sw ssw s sse se ese".split(" ");
const WAYS = new Map(
  Object.entries({ right: [1, 0], up: [0, 1], back: [0, 1], left: [-1, 0], down: [0, -1], front: [0, -1] }),
);

export function indexAtlas({ native, bases, homes, pageImages: images, ...summary }) {
  const [atlas, pageImages] = [Atlas.parse(native), images.map(newPageImage)];
  const { scale, premultiplied, sequences } = atlas;
  const frames = new Map(atlas.frames.map((frame) => [frame.name, frame]));
  for (const frame of atlas.frames) {
    Object.assign(frame, { image: frame.page, pageImage: pageImages[frame.page], uses: [] });
    for (const piece of frame.pieces) piece.frame = frame;
  }
  const sets = new Map(); // sets.get(set).get(animation).get(orientation) is a sequence
  sequences.forEach((sequence, index) => {
    const { set, animation, orientation } = sequence;
    const key = JSON.stringify([set, animation, orientation]);
    Object.assign(sequence, { key, atlas, atlasName: summary.name, basis: readBasis(bases[index], homes) });
    within(within(sets, set), animation).set(orientation, sequence);
    sequence.frames.forEach((frame, number) => frame.uses.push({ sequence, number }));
  });
  linkSequences(sequences);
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

/** A sequence as rules see it; see edits.js. */
function readBasis({ frames, played, parent, home, selectors }, homes) {
  const uses = new Map();
  const bases = frames.map(([name, [w, h], values, painted = {}]) => ({
    // By this, an edit stays with its frame when others are added or removed.
    id: `${uses.set(name, (uses.get(name) ?? 0) + 1).get(name)} ${name}`,
    size: { w, h },
    values: new Map(Object.entries(values)),
    painted: new Map(Object.entries(painted)),
    measured: new Set(Object.keys(values).filter((field) => values[field] === VISIBLE)),
  }));
  const indexOfId = new Map(bases.map((base, index) => [base.id, index]));
  return { frames: bases, indexOfId, played, parent, children: [], home: homes[home], selectors };
}

function linkSequences(sequences) {
  const byFoldedKey = new Map();
  for (const sequence of sequences) {
    const { basis } = sequence;
    if (basis.parent) {
      const { sequence: index, replaced } = basis.parent;
      basis.parent = { ...basis.parent, sequence: sequences[index], replaced: new Set(replaced) };
      sequences[index].basis.children.push(sequence);
    }
    // No rule can select one of two sequences whose names differ only in letter case.
    basis.twin = byFoldedKey.get(sequence.key.toLowerCase());
    if (basis.twin) basis.twin.basis.twin = sequence;
    byFoldedKey.set(sequence.key.toLowerCase(), sequence);
  }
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

/** Draws the frame with its untrimmed top-left corner at x, y. With no label, it uses the page's own file. */
export function drawFrame(context, frame, x, y, zoom, label = null) {
  const { bitmap } = encodingOf(frame.pageImage, label);
  context.save();
  context.imageSmoothingEnabled = zoom < 1;
  context.imageSmoothingQuality = "high";
  context.translate(Math.round(x), Math.round(y));
  context.scale(zoom, zoom);
  if (zoom < 1 && frame.pieces.length > 1) drawJoined(context, frame, bitmap);
  else for (const piece of frame.pieces) drawPiece(context, piece, bitmap);
  context.restore();
}

/** A canvas fades an edge that falls between pixels, so pieces that are shrunk one by one show seams. */
function drawJoined(context, frame, bitmap) {
  const { x, y, w, h } = trimmedBox(frame);
  const canvas = Object.assign(document.createElement("canvas"), { width: w, height: h });
  const joined = canvas.getContext("2d", { willReadFrequently: true });
  joined.imageSmoothingEnabled = false;
  joined.translate(-x, -y);
  for (const piece of frame.pieces) drawPiece(joined, piece, bitmap);
  context.drawImage(canvas, x, y);
}

function drawPiece(context, piece, bitmap) {
  const [box, { x, y, w, h }] = [drawnBox(piece), piece.rectangle];
  context.save();
  context.translate(box.x, box.y);
  if (piece.flipped) context.transform(-1, 0, 0, 1, box.w, 0);
  if (piece.rotated) context.transform(0, -1, 1, 0, 0, box.h);
  context.drawImage(bitmap, x, y, w, h, 0, 0, w, h);
  context.restore();
}

/** A square canvas that shows this box of the frame. */
export function thumbnail(frame, side, box = trimmedBox(frame)) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = Math.round(side * devicePixelRatio);
  const room = canvas.width / Math.max(box.w, box.h);
  const zoom = room > 1 ? Math.floor(room) : room;
  const corner = (start, length) => canvas.width / 2 - (start + length / 2) * zoom;
  // Draw in software. The graphics card would copy the whole page for each thumbnail.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  drawFrame(context, frame, corner(box.x, box.w), corner(box.y, box.h), zoom);
  return canvas;
}

// The atlas: indexes its native data, and draws its frames from the pages.

export const DEFAULT = "Default";

const COMPASS = "e ene ne nne n nnw nw wnw w wsw sw ssw s sse se ese".split(" ");
const WAYS = new Map(
  Object.entries({ right: [1, 0], up: [0, 1], back: [0, 1], left: [-1, 0], down: [0, -1], front: [0, -1] }),
);

export async function loadAtlas({ native, bases, sheets, ...summary }) {
  const loaded = await Promise.all(
    sheets.map(async ({ url, ...sheet }) => ({ ...sheet, bitmap: await decodeSheet(url) })),
  );
  const frames = new Map();
  for (const [name, frame] of Object.entries(native.frames)) {
    const points = new Map(Object.entries(frame.points));
    frames.set(name, { ...frame, name, points, bitmap: loaded[frame.image].bitmap, uses: [] });
  }
  const sets = new Map(); // sets.get(set).get(animation).get(orientation) is a sequence
  const sequences = native.sequences.map((read, index) => ({
    ...read,
    key: JSON.stringify([read.set, read.animation, read.orientation]),
    frames: read.frames.map((step) => frames.get(step.frame)),
    durations: read.frames.map((step) => step.duration),
    basis: { ...bases[index], frames: bases[index].frames.map(baseFrame) },
  }));
  for (const sequence of sequences) {
    within(within(sets, sequence.set), sequence.animation).set(sequence.orientation, sequence);
    sequence.frames.forEach((frame, number) => frame.uses.push({ sequence, number }));
  }
  const { scale, premultiplied, images } = native;
  return { ...summary, scale, premultiplied, images, sheets: loaded, frames, sets, sequences };
}

function decodeSheet(url) {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(createImageBitmap(image, { colorSpaceConversion: "none" }));
    image.onerror = () => reject(new Error("This browser cannot decode a page; try a lower --max-size."));
    image.src = url;
  });
}

function baseFrame([[w, h], anchor, points, marked]) {
  return {
    size: { w, h },
    anchor,
    points: new Map(Object.entries(points)),
    marked: new Map(Object.entries(marked)),
  };
}

/** Returns the map under this key, and creates it if there is none. */
export function within(map, key) {
  if (!map.has(key)) map.set(key, new Map());
  return map.get(key);
}

/** Like the runtimes, tries the orientation Default and then the set Default if a sequence is missing. */
export function findSequence(atlas, set, animation, orientation) {
  for (const candidate of [set, DEFAULT]) {
    const orientations = atlas.sets.get(candidate)?.get(animation);
    const sequence = orientations?.get(orientation) ?? orientations?.get(DEFAULT);
    if (sequence) return sequence;
  }
  return undefined;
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
  return [set, animation, orientation].filter((part) => part !== DEFAULT).join(" / ") || DEFAULT;
}

/** Where the trimmed pixels are in the untrimmed frame. */
export function trimmedBox({ offset, rotated, rectangle: { w, h } }) {
  return { ...offset, w: rotated ? h : w, h: rotated ? w : h };
}

export function unionOf(boxes) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, w = 0, h = 0 } of boxes) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + w), Math.max(bottom, y + h)];
  }
  return { x: left, y: top, w: right - left, h: bottom - top };
}

/** Draws the frame with its untrimmed top-left corner at x, y. */
export function drawFrame(context, frame, x, y, zoom) {
  const box = trimmedBox(frame);
  const { rectangle } = frame;
  context.save();
  context.imageSmoothingEnabled = zoom < 1;
  context.imageSmoothingQuality = "high";
  context.translate(Math.round(x) + box.x * zoom, Math.round(y) + box.y * zoom);
  context.scale(zoom, zoom);
  if (frame.flipped) context.transform(-1, 0, 0, 1, box.w, 0);
  if (frame.rotated) context.transform(0, -1, 1, 0, 0, box.h);
  context.drawImage(
    frame.bitmap,
    rectangle.x,
    rectangle.y,
    rectangle.w,
    rectangle.h,
    0,
    0,
    rectangle.w,
    rectangle.h,
  );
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

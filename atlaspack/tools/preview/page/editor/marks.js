// The marks of a frame (its anchor, points and boxes): their names, colours, and places in the atlas's pixels.
import { trimmedBox, within } from "../common/atlas.js";
import { drawFrame } from "../common/drawing.js";
import { state } from "../shell/state.js";
import { baseIndex, builtFields, valueOn } from "./edits.js";
import { ANCHOR, fieldName, isBox, isEvent, isPoint, VISIBLE } from "./fields.js";

const POINT_COLORS = ["#22d3ee", "#facc15", "#a3e635", "#c084fc", "#fb923c", "#f9a8d4"];
const BOX_COLORS = ["#ff7a45", "#38d9a9", "#4dabf7", "#da77f2", "#ffd43b", "#94d82d"];

const seenFields = new Map(); // by atlas and set. A name stays listed, so that it keeps its place and colour

const seenIn = (set) => within(within(seenFields, state.atlas.id), set);

export function addField(set, field) {
  fieldsIn(set);
  seenIn(set).set(field, true);
}

const scannedSets = new WeakSet();

/** Every field that a frame of this set has, or that the artist has added to it. */
export function fieldsIn(set) {
  const [seen, animations] = [seenIn(set), state.atlas.sets.get(set)];
  if (!scannedSets.has(animations)) {
    scannedSets.add(animations);
    const sequences = [...animations.values()].flatMap((facings) => [...facings.values()]);
    const fields = new Set(sequences.flatMap(({ basis }) => basis.frames.flatMap(builtFields)));
    for (const field of [...fields].sort()) seen.set(field, true);
  }
  return [...seen.keys()];
}

export const marksIn = (set) => [ANCHOR, ...fieldsIn(set).filter(isPoint), ...fieldsIn(set).filter(isBox)];

export function colorOf(field, set) {
  if (field === ANCHOR) return "#ff4d6d";
  if (isEvent(field)) return "var(--accent)";
  const [colors, isSameKind] = isBox(field) ? [BOX_COLORS, isBox] : [POINT_COLORS, isPoint];
  return colors[fieldsIn(set).filter(isSameKind).indexOf(field) % colors.length];
}

const baseOf = (sequence, number) => sequence.basis.frames[baseIndex(sequence, number)];

/** A mark in the atlas's pixels: a point or a rectangle, or null where the frame lacks it. */
export function shownMark(sequence, field, number) {
  const value = valueOn(sequence, field, number);
  if (value !== VISIBLE) return fromSource(sequence, number, value ?? (field === ANCHOR ? [0, 0] : null));
  const frame = sequence.frames[number];
  const wasMeasured = baseOf(sequence, number).measured.has(field);
  return wasMeasured ? (frame.boxes.get(fieldName(field)) ?? null) : visibleBounds(frame);
}

/** The same as numbers in source pixels: [x, y] or [x, y, w, h]. */
export function sourceMark(sequence, field, number) {
  const value = valueOn(sequence, field, number);
  if (value !== VISIBLE) return value ?? (field === ANCHOR ? [0, 0] : null);
  const box = shownMark(sequence, field, number);
  return box && [...toSource(sequence, number, box), ...toSource(sequence, number, { x: box.w, y: box.h })];
}

export function fromSource(sequence, number, value) {
  if (!value) return null;
  const [shown, source] = [sequence.frames[number].size, baseOf(sequence, number).size];
  const [x, y, w, h] = value.map((n, i) => (i % 2 ? (n * shown.h) / source.h : (n * shown.w) / source.w));
  return value.length > 2 ? { x, y, w, h } : { x, y };
}

export function toSource(sequence, number, { x, y }) {
  const [shown, source] = [sequence.frames[number].size, baseOf(sequence, number).size];
  return [(x * source.w) / shown.w, (y * source.h) / shown.h];
}

/** Null for a blank frame. The trimmed rectangle may be larger, with `trim = false` or a margin. */
function visibleBounds(frame) {
  if (frame.visibleBounds !== undefined) return frame.visibleBounds;
  const { x, y, w, h } = trimmedBox(frame);
  const canvas = Object.assign(document.createElement("canvas"), { width: w, height: h });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  drawFrame(context, frame, -x, -y, 1);
  const { data } = context.getImageData(0, 0, w, h);
  let [left, top, right, bottom] = [w, h, 0, 0];
  for (let pixel = 0; pixel < w * h; pixel++) {
    if (!data[4 * pixel + 3]) continue;
    const row = Math.floor(pixel / w);
    left = Math.min(left, pixel % w);
    right = Math.max(right, (pixel % w) + 1);
    top = Math.min(top, row);
    bottom = row + 1;
  }
  frame.visibleBounds = right ? { x: x + left, y: y + top, w: right - left, h: bottom - top } : null;
  return frame.visibleBounds;
}

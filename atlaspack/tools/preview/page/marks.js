// The anchors and points that the artist places, and the config rules made from them. A mark is the anchor
// or a named point. Edits are stored as a rule needs them: in source pixels, and by base frame. The base
// frames are a sequence's frames before `order`, `reverse` and `pingpong` apply.
import { within } from "./atlas.js";
import { rounded } from "./dom.js";
import { state, update } from "./state.js";

export const ANCHOR = Symbol("anchor"); // not a string, since a point may have any name

const POINT_COLORS = ["#22d3ee", "#facc15", "#a3e635", "#c084fc", "#fb923c", "#f9a8d4"];
const edits = new Map(); // edits.get(sequence key).get(mark).get(base frame index) is [x, y] or null
const editedCounts = new Map(); // how many base frames each sequence had when it was edited
const addedNames = new Map(); // the new point names of each set

export const markName = (mark) => (mark === ANCHOR ? "anchor" : mark);
export const baseOf = ({ basis }, number) => basis.frames[basis.played[number]];
export const isMarked = (base, mark) => base.marked.has(markName(mark));

export function pointNames(set) {
  const names = new Set();
  for (const facings of state.atlas.sets.get(set).values()) {
    for (const sequence of facings.values()) {
      for (const frame of sequence.frames) for (const name of frame.points.keys()) names.add(name);
    }
  }
  return [...new Set([...names, ...(addedNames.get(set)?.keys() ?? [])])];
}

export function addPointName(set, name) {
  within(addedNames, set).set(name, true);
}

export function colorOf(mark, names) {
  return mark === ANCHOR ? "#ff4d6d" : POINT_COLORS[names.indexOf(mark) % POINT_COLORS.length];
}

function builtSpot(base, mark) {
  return (
    base.marked.get(markName(mark)) ??
    (mark === ANCHOR ? (base.anchor ?? [0, 0]) : base.points.get(mark)) ??
    null
  );
}

function baseSpot(sequence, index, mark) {
  const edited = edits.get(sequence.key)?.get(mark);
  return edited?.has(index) ? edited.get(index) : builtSpot(sequence.basis.frames[index], mark);
}

/** In source pixels: [x, y], or null where the frame lacks the point. */
export const sourceSpot = (sequence, number, mark) => baseSpot(sequence, sequence.basis.played[number], mark);

/** In the atlas's pixels: the edited position if there is one, or else the built one. */
export function shownSpot(sequence, number, mark) {
  const frame = sequence.frames[number];
  const edited = edits.get(sequence.key)?.get(mark)?.get(sequence.basis.played[number]);
  if (edited === undefined) return mark === ANCHOR ? frame.anchor : frame.points.get(mark);
  return edited && fromSource(sequence, number, edited);
}

export function fromSource(sequence, number, [x, y]) {
  const [shown, source] = [sequence.frames[number].size, baseOf(sequence, number).size];
  return { x: (x * shown.w) / source.w, y: (y * shown.h) / source.h };
}

/** The nearest corner of a source pixel. */
export function toSource(sequence, number, { x, y }) {
  const [shown, source] = [sequence.frames[number].size, baseOf(sequence, number).size];
  return [Math.round((x * source.w) / shown.w) + 0, Math.round((y * source.h) / shown.h) + 0];
}

export function isEdited(sequence, number) {
  return [...(edits.get(sequence.key)?.values() ?? [])].some((spots) =>
    spots.has(sequence.basis.played[number]),
  );
}

/** Places a mark on the frame with this number, or on all frames if there is no number. */
export function place(sequence, mark, spot, number) {
  const { frames, played } = sequence.basis;
  const spots = within(within(edits, sequence.key), mark);
  for (const index of number === undefined ? frames.keys() : [played[number]]) spots.set(index, spot);
  editedCounts.set(sequence.key, frames.length);
  if (mark !== ANCHOR) addPointName(sequence.set, mark);
  dropSettledEdits(state.atlas);
  update({ edition: state.edition + 1 });
}

/** Drops the edits that the atlas already has, and those that a rule could not apply. */
export function dropSettledEdits(atlas) {
  for (const [key, marks] of edits) {
    const frames = sequenceByKey(atlas, key)?.basis.frames;
    if (frames?.length !== editedCounts.get(key)) marks.clear();
    for (const [mark, spots] of marks) {
      for (const [index, spot] of spots) {
        const base = frames[index];
        if (isMarked(base, mark) || spotText(spot) === spotText(builtSpot(base, mark))) spots.delete(index);
      }
      if (!spots.size) marks.delete(mark);
    }
    if (!marks.size) edits.delete(key);
  }
}

export function discardEdits(file) {
  for (const key of edits.keys())
    if (sequenceByKey(state.atlas, key).basis.rule.file === file) edits.delete(key);
  update({ edition: state.edition + 1 });
}

/** The text to add to each config file. */
export function rulesByFile() {
  const rules = new Map();
  for (const [key, marks] of edits) {
    const sequence = sequenceByKey(state.atlas, key);
    const { file, text } = sequence.basis.rule;
    const lines = [text, ...[...marks.keys()].map((mark) => ruleLine(sequence, mark))];
    // The empty line in front is for a file that does not end in a line break.
    rules.set(file, `${rules.get(file) ?? ""}\n${lines.join("\n")}\n`);
  }
  return rules;
}

function sequenceByKey(atlas, key) {
  const [set, animation, orientation] = JSON.parse(key);
  return atlas.sets.get(set)?.get(animation)?.get(orientation);
}

function ruleLine(sequence, mark) {
  const spots = sequence.basis.frames.map((_, index) => spotText(baseSpot(sequence, index, mark)));
  const value = new Set(spots).size === 1 ? spots[0] : `[${spots.join(", ")}]`;
  return `${mark === ANCHOR ? "anchor" : `points.${tomlKey(mark)}`} = ${value}`;
}

function spotText(spot) {
  return `[${(spot ?? []).map((value) => rounded(value, 4)).join(", ")}]`;
}

function tomlKey(name) {
  return /^[\w-]+$/.test(name) ? name : JSON.stringify(name).replaceAll("\x7f", "\\u007f");
}

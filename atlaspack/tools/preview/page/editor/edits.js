// The changes that no config file has yet, and their history.
//
// An edit is one field's value on one base frame, in source pixels. The base frames are a sequence's frames
// before `order`, `reverse`, `pingpong` and `repeat` apply, which is how a rule counts them. A sequence that
// was made from another takes each field from it, edits included, unless a rule sets that field for it.
// The build does the same, so the page shows what the build will give.
import { labelOf, within } from "../common/atlas.js";
import { showNotice } from "../shell/notice.js";
import { observe, state, update } from "../shell/state.js";
import { DURATION, fieldName, isEvent, isSameValue, mirroredValue } from "./fields.js";

const workByAtlas = new Map();
let lastAtlas = null;

function workOn(name = state.atlas.name) {
  // edits.get(sequence key).get(field).get(base frame id) is a value.
  if (!workByAtlas.has(name)) workByAtlas.set(name, { edits: new Map(), undos: [], redos: [], isSafe: true });
  return workByAtlas.get(name);
}

const editsOf = (sequence, field) => workOn(sequence.atlasName).edits.get(sequence.key)?.get(field);

export const baseIndex = (sequence, number) => sequence.basis.played[number];
export const follows = ({ basis: { parent } }, field) => Boolean(parent) && !parent.replaced.has(field);

function uneditedValue(sequence, field, index) {
  const { parent, frames } = sequence.basis;
  if (!follows(sequence, field)) return frames[index].values.get(field) ?? null;
  const value = ruleValue(parent.sequence, field, parent.frames[index]);
  return parent.isMirrored ? mirroredValue(value, frames[index].size.w) : value;
}

const editAt = (sequence, field, index) => editsOf(sequence, field)?.get(sequence.basis.frames[index].id);

/** What the rules give a base frame, once the edits are among them. */
export function ruleValue(sequence, field, index) {
  const edit = editAt(sequence, field, index);
  return edit === undefined ? uneditedValue(sequence, field, index) : edit;
}

/** What the frame with this number gets. A marker layer wins over every rule. */
export function valueOn(sequence, field, number) {
  const index = baseIndex(sequence, number);
  return sequence.basis.frames[index].painted.get(field) ?? ruleValue(sequence, field, index);
}

export const isPainted = (sequence, field, number) =>
  sequence.basis.frames[baseIndex(sequence, number)].painted.has(field);

function isChanged(sequence, field, index) {
  const edit = editAt(sequence, field, index);
  return edit !== undefined && !isSameValue(edit, uneditedValue(sequence, field, index));
}

export const editedFields = (sequence) => [
  ...(workOn(sequence.atlasName).edits.get(sequence.key)?.keys() ?? []),
];
export const isEdited = (sequence, number) =>
  editedFields(sequence).some((field) => isChanged(sequence, field, baseIndex(sequence, number)));

/** The sequences that need a rule, each with a list of values for each field that has changed. */
export function pendingChanges() {
  return editedSequences(state.atlas).flatMap((sequence) => {
    const indices = [...sequence.basis.frames.keys()];
    const values = editedFields(sequence)
      .filter((field) => indices.some((index) => isChanged(sequence, field, index)))
      .map((field) => [field, indices.map((index) => ruleValue(sequence, field, index))]);
    return values.length ? [{ sequence, values: new Map(values) }] : [];
  });
}

/** Edits to a sequence or frame that is gone are kept: an export may remove it only for a moment. */
function editedSequences(atlas) {
  return [...workOn(atlas.name).edits.keys()].map((key) => atlas.byKey.get(key)).filter(Boolean);
}

/** The sequence, then all that were made from it. */
function familyOf(sequence) {
  const family = [sequence];
  for (const member of family) family.push(...member.basis.children);
  return family;
}

/** Undefined removes the edit. So does a value that the frame has anyway, unless the edit `stays`. */
function putEdit({ sequence, field, index, value }, stays = false) {
  const { edits } = workOn(sequence.atlasName);
  const [fields, { id }] = [within(edits, sequence.key), sequence.basis.frames[index]];
  const values = within(fields, field);
  // While a save is under way, the value that the frame has anyway is about to change.
  const isNeeded = stays || state.isSaving || !isSameValue(value, uneditedValue(sequence, field, index));
  if (value !== undefined && isNeeded) values.set(id, value);
  else values.delete(id);
  if (!values.size) fields.delete(field);
  if (!fields.size) edits.delete(sequence.key);
}

const cellsOf = (sequence, field) => sequence.basis.frames.map((_, index) => ({ sequence, field, index }));
const editedCells = (sequence) => editedFields(sequence).flatMap((field) => cellsOf(sequence, field));

function cellState({ sequence, field, index }) {
  return { value: ruleValue(sequence, field, index), isEdit: editAt(sequence, field, index) !== undefined };
}

/** One step of the history. Steps with the same `gesture`, such as a drag, are undone together. */
function record(changes, gesture = {}) {
  const work = workOn();
  const touched = new Map();
  for (const { sequence, field } of changes) within(touched, sequence).set(field, true);
  const cells = [...touched].flatMap(([sequence, fields]) =>
    familyOf(sequence).flatMap((member) => [...fields.keys()].flatMap((field) => cellsOf(member, field))),
  );
  const befores = cells.map(cellState);
  for (const change of changes) putEdit(change);
  const goesOn = work.undos.at(-1)?.gesture === gesture;
  const place = { key: state.sprite.sequence.key, number: state.sprite.frameNumber };
  const step = goesOn ? work.undos.pop() : { gesture, place, cells: new Map() };
  cells.forEach((cell, n) => {
    const saved = {
      key: cell.sequence.key,
      field: cell.field,
      id: cell.sequence.basis.frames[cell.index].id,
    };
    const name = JSON.stringify(saved);
    const [before, after] = [step.cells.get(name)?.before ?? befores[n], cellState(cell)];
    if (before.isEdit === after.isEdit && isSameValue(before.value, after.value)) step.cells.delete(name);
    else step.cells.set(name, { ...saved, before, after });
  });
  if (step.cells.size) Object.assign(work, { redos: [] }).undos.push(step);
  announce(touched.keys());
}

/** Sets a field on the frame with this number, or on all frames if the number is null. */
export function setValue(sequence, field, value, number, gesture) {
  const cells = cellsOf(sequence, field);
  setValues(
    (number === null ? cells : [cells[baseIndex(sequence, number)]]).map((cell) => ({ ...cell, value })),
    gesture,
  );
}

/** Each change has a sequence, a field, the index of a base frame, and a value. */
export function setValues(changes, gesture) {
  if (changes.some(({ sequence }) => sequence.basis.twin)) return showTwinNotice(changes);
  const isFree = ({ sequence, field, index }) => !sequence.basis.frames[index].painted.has(field);
  record(changes.filter(isFree), gesture);
}

function showTwinNotice(changes) {
  const { sequence } = changes.find((change) => change.sequence.basis.twin);
  const names = `${labelOf(sequence)} would also change ${labelOf(sequence.basis.twin)}`;
  showNotice(`Rules ignore letter case, so a rule for ${names}. Rename one of them to edit it.`);
}

export const discardEdits = (sequences) => record(sequences.flatMap(editedCells));

export const canUndo = () => workOn().undos.length > 0;
export const canRedo = () => workOn().redos.length > 0;
export const undoEdit = () => travel(workOn().undos, workOn().redos, "before");
export const redoEdit = () => travel(workOn().redos, workOn().undos, "after");

/** Takes back what the gesture has changed so far, and leaves nothing to redo. */
export function cancelGesture(gesture) {
  if (workOn().undos.at(-1)?.gesture === gesture) travel(workOn().undos, [], "before");
}

/** It sets values, so it also works after a save. Returns the sequence and frame that the step was made on. */
function travel(from, to, side) {
  const step = from.pop();
  if (!step) return null;
  to.push({ ...step, gesture: null });
  const cells = [...step.cells.values()].flatMap(({ key, field, id, [side]: { value, isEdit } }) => {
    const sequence = state.atlas.byKey.get(key);
    const index = sequence?.basis.indexOfId.get(id);
    return index === undefined ? [] : [{ sequence, field, index, value, isEdit }];
  });
  cells.sort((one, other) => depthOf(one.sequence) - depthOf(other.sequence));
  for (const cell of cells) putEdit(cell, cell.isEdit);
  const sequences = new Set(cells.map((cell) => cell.sequence));
  announce(sequences);
  const sequence = state.atlas.byKey.get(step.place.key);
  return sequences.has(sequence) ? { sequence, number: step.place.number } : null;
}

const depthOf = ({ basis: { parent } }) => (parent ? 1 + depthOf(parent.sequence) : 0);

/** Takes saved changes as built, without waiting for the build. */
export function adoptChanges(atlas, changes) {
  for (const { sequence, values } of changes) {
    for (const [field, list] of values) {
      sequence.basis.frames.forEach((base, index) => base.values.set(field, list[index]));
      sequence.basis.parent?.replaced.add(field);
    }
  }
  // If a build arrived meanwhile, only that build can settle edits, or the next one.
  if (lastAtlas.name !== atlas.name || lastAtlas === atlas) dropSettledEdits(atlas);
  dropSettledEdits(lastAtlas);
  if (!workOn(atlas.name).edits.size) workOn(atlas.name).isSafe = true;
  announce([]);
}

function dropSettledEdits(atlas) {
  for (const cell of editedSequences(atlas).flatMap(editedCells))
    putEdit({ ...cell, value: editAt(cell.sequence, cell.field, cell.index) });
}

/** The changes are on the clipboard, so closing the page would lose nothing. */
export const markCopied = () => (workOn().isSafe = true);
export const wouldLoseWork = () => [...workByAtlas.values()].some((work) => !work.isSafe);

function announce(sequences) {
  for (const sequence of sequences) retime(sequence);
  workOn().isSafe = !pendingChanges().length;
  update({ edition: state.edition + 1 });
}

/** The runtime plays a sequence's own durations and events, so the edits are written into those. */
function retime(edited) {
  const eventsOf = (member) => [...editedFields(member), ...member.basis.frames.flatMap(builtFields)];
  const ancestors = (member) => (member ? [member, ...ancestors(member.basis.parent?.sequence)] : []);
  for (const sequence of familyOf(edited)) {
    const events = [...new Set(ancestors(sequence).flatMap(eventsOf))].filter(isEvent).sort();
    const numbers = [...sequence.frames.keys()];
    sequence.durations = numbers.map((number) => valueOn(sequence, DURATION, number));
    sequence.events = numbers.map((n) =>
      events.filter((field) => valueOn(sequence, field, n)).map(fieldName),
    );
  }
}

export const builtFields = (base) => [...base.values.keys(), ...base.painted.keys()];

/** The edited sequences that lack one of their edited frames, or are gone altogether. */
function strandedKeys(atlas) {
  const lacks = (key, values) =>
    [...values.keys()].some((id) => !atlas.byKey.get(key)?.basis.indexOfId.has(id));
  const edits = [...workOn(atlas.name).edits];
  return edits.filter(([key, fields]) => [...fields.values()].some((v) => lacks(key, v))).map(([key]) => key);
}

// Every view imports this module, so this runs before any of them shows a new build.
observe(
  () => [state.atlas],
  (atlas) => {
    const previous = lastAtlas?.name === atlas.name ? lastAtlas : null;
    lastAtlas = atlas;
    for (const each of [previous, atlas]) if (each) dropSettledEdits(each);
    editedSequences(atlas).forEach(retime);
    const stranded = strandedKeys(atlas);
    workOn().isSafe ||= !pendingChanges().length && !stranded.length;
    const known = previous ? strandedKeys(previous) : stranded;
    const names = stranded
      .filter((key) => !known.includes(key))
      .map((key) => labelOf(previous.byKey.get(key)));
    if (names.length)
      showNotice(
        `Frames that you changed are gone from ${names.join(", ")}. If they come back, so do the changes.`,
      );
  },
);

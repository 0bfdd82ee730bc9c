// The changes that no config file has yet, and their history.
//
// An edit is one field's value on one base frame, in source pixels. The base frames are a sequence's frames
// before `order`, `reverse`, `pingpong` and `repeat` apply, which is how a rule counts them. A sequence that
// was made from another takes each field from it, edits included, unless a rule sets that field for it.
// The build does the same, so the page shows what the build will give.
import { labelOf, within } from "../common/atlas.js";
import { renamedSequence } from "../common/renames.js";
import { showNotice } from "../shell/notice.js";
import { observe, state, update } from "../shell/state.js";
import { builtValue, ownOrInherited } from "./bases.js";
import { DURATION, fieldName, isEvent, isSameValue } from "./fields.js";
import {
  addressText,
  cellAddress,
  cellIn,
  hasUnseenChange,
  isKnown,
  knownCells,
  knownIn,
  markSeen,
  takeBuild,
} from "./known.js";

const workByAtlas = new Map();
let lastAtlas = null;

function workOn(id = state.atlas.id) {
  // edits.get(sequence key).get(field).get(base frame id) is a value.
  if (!workByAtlas.has(id)) workByAtlas.set(id, { edits: new Map(), undos: [], redos: [], isSafe: true });
  return workByAtlas.get(id);
}

const editsOf = (sequence, field) => workOn(sequence.atlasId).edits.get(sequence.key)?.get(field);

export const baseIndex = (sequence, number) => sequence.basis.played[number];

const uneditedValue = (sequence, field, index) =>
  ownOrInherited({ sequence, field, index }, (cell) => ruleValue(cell.sequence, field, cell.index));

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
  ...(workOn(sequence.atlasId).edits.get(sequence.key)?.keys() ?? []),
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
  return [...workOn(atlas.id).edits.keys()].map((key) => atlas.byKey.get(key)).filter(Boolean);
}

/** The sequence, then all that were made from it. */
function familyOf(sequence) {
  const family = [sequence];
  for (const member of family) family.push(...member.basis.children);
  return family;
}

/** Undefined removes the edit. So does a value that the frame has anyway, unless the edit `stays`. */
function putEdit({ sequence, field, index, value }, stays = false) {
  const { edits } = workOn(sequence.atlasId);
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
  for (const cell of cells) if (!isKnown(cell)) markSeen(cell);
  // A new edit starts from the value on the page. An older one stays in conflict until the artist chooses.
  for (const change of changes) if (change.value !== undefined && !cellState(change).isEdit) markSeen(change);
  for (const change of changes) putEdit(change);
  const goesOn = work.undos.at(-1)?.gesture === gesture;
  const place = { key: state.sprite.sequence.key, number: state.sprite.frameNumber };
  const step = goesOn ? work.undos.pop() : { gesture, place, cells: new Map() };
  cells.forEach((cell, n) => {
    const address = cellAddress(cell);
    const name = addressText(address);
    const [before, after] = [step.cells.get(name)?.before ?? befores[n], cellState(cell)];
    if (before.isEdit === after.isEdit && isSameValue(before.value, after.value)) step.cells.delete(name);
    else step.cells.set(name, { ...address, before, after });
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

/** The edits whose frames have got another value from outside the page. Saving them would overwrite it. */
export const conflictingCells = () =>
  editedSequences(state.atlas)
    .flatMap(editedCells)
    .filter((cell) => isChanged(cell.sequence, cell.field, cell.index) && hasUnseenChange(cell));

export const takeTheirs = (cells) => record(cells);

/** It is a new edit of the file's value, so Undo brings that back, also after a save. */
export function keepMine(cells) {
  const changes = cells.map((cell) => ({ ...cell, value: cellState(cell).value }));
  for (const cell of cells) putEdit(cell);
  record(changes);
}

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
  const cells = [...step.cells.values()].flatMap((saved) => {
    const cell = cellIn(state.atlas, saved);
    return cell ? [{ ...cell, ...saved[side] }] : [];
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
  const befores = knownCells(atlas).map((cell) => [cell, builtValue(cell)]);
  for (const { sequence, values } of changes) {
    for (const [field, list] of values) {
      sequence.basis.frames.forEach((base, index) => base.values.set(field, list[index]));
      sequence.basis.parent?.replaced.add(field);
    }
  }
  for (const [cell, before] of befores) if (!isSameValue(before, builtValue(cell))) markSeen(cell);
  // If a build arrived meanwhile, only that build can settle edits, or the next one.
  if (lastAtlas.id !== atlas.id || lastAtlas === atlas) dropSettledEdits(atlas);
  dropSettledEdits(lastAtlas);
  if (!workOn(atlas.id).edits.size) workOn(atlas.id).isSafe = true;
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
  const edits = [...workOn(atlas.id).edits];
  return edits.filter(([key, fields]) => [...fields.values()].some((v) => lacks(key, v))).map(([key]) => key);
}

/** The edits and their history go with a sequence that was renamed, frame by frame. */
function followRenames(atlas, previous) {
  const [{ edits, undos, redos }, known] = [workOn(), knownIn(atlas)];
  for (const from of new Set(knownCells(previous).map((cell) => cell.sequence))) {
    const to = renamedSequence(atlas, from, previous);
    if (!to || edits.has(to.key) || to.basis.frames.length !== from.basis.frames.length) continue;
    const newId = (id) => to.basis.frames[from.basis.indexOfId.get(id)]?.id ?? id;
    for (const [field, values] of edits.get(from.key) ?? []) {
      within(edits, to.key).set(field, new Map([...values].map(([id, value]) => [newId(id), value])));
    }
    edits.delete(from.key);
    const inHistory = [...undos, ...redos].flatMap((step) => [step.place, ...step.cells.values()]);
    const addresses = [...known.values()];
    for (const each of [...inHistory, ...addresses]) {
      if (each.key === from.key) Object.assign(each, { key: to.key, id: newId(each.id) });
    }
    known.clear();
    for (const each of addresses) known.set(addressText(each), each);
  }
}

/** Where Undo would go back to what the files said, it now goes to what they say. */
function followOutsideChanges(atlas) {
  const [{ undos, redos }, changes] = [workOn(), takeBuild(atlas)];
  // An edit that the files have taken in, as from a pasted rule, is no change from outside.
  for (const cell of editedSequences(atlas).flatMap(editedCells)) {
    const { value, isEdit } = cellState(cell);
    if (!isEdit || !isSameValue(value, builtValue(cell))) continue;
    markSeen(cell);
    for (const member of familyOf(cell.sequence)) {
      const followers = member === cell.sequence ? [cell] : cellsOf(member, cell.field);
      for (const each of followers) changes.delete(addressText(cellAddress(each)));
    }
  }
  for (const saved of [...undos, ...redos].flatMap((step) => [...step.cells.values()])) {
    const change = changes.get(addressText(saved));
    for (const side of change ? [saved.before, saved.after] : []) {
      if (!side.isEdit && isSameValue(side.value, change.from)) side.value = change.to;
    }
  }
}

// Every view imports this module, so this runs before any of them shows a new build.
observe(
  () => [state.atlas],
  (atlas) => {
    const previous = lastAtlas?.id === atlas.id ? lastAtlas : null;
    lastAtlas = atlas;
    if (previous) {
      dropSettledEdits(previous);
      followRenames(atlas, previous);
    }
    followOutsideChanges(atlas);
    dropSettledEdits(atlas);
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

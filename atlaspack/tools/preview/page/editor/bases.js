// Gives each sequence its `basis`: the sequence as rules see it. See edits.js.
import { mirroredValue, VISIBLE } from "./fields.js";

export function addBases({ sequences, bases, homes }) {
  sequences.forEach((sequence, index) => (sequence.basis = readBasis(bases[index], homes)));
  linkSequences(sequences);
}

export const follows = ({ basis: { parent } }, field) => Boolean(parent) && !parent.replaced.has(field);

/** A base frame's own value, or else the one that `valueOf` gives for its original, mirrored as needed. */
export function ownOrInherited({ sequence, field, index }, valueOf) {
  const { parent, frames } = sequence.basis;
  if (!follows(sequence, field)) return frames[index].values.get(field) ?? null;
  const value = valueOf({ sequence: parent.sequence, field, index: parent.frames[index] });
  return parent.isMirrored ? mirroredValue(value, frames[index].size.w) : value;
}

/** What the files give a base frame, without any edits. */
export const builtValue = (cell) => ownOrInherited(cell, builtValue);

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

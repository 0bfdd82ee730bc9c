// Lists the edits whose values were also changed outside the page, and lets the artist choose.
import { labelOf } from "../common/atlas.js";
import { byId, element, isolated, rounded } from "../common/dom.js";
import { start } from "../player/playing.js";
import { observe, state } from "../shell/state.js";
import { builtValue } from "./bases.js";
import { conflictingCells, keepMine, ruleValue, takeTheirs } from "./edits.js";
import { DURATION, fieldName, isEvent } from "./fields.js";

function valueText(field, value) {
  if (isEvent(field)) return value ? "on" : "off";
  if (field === DURATION) return `${rounded(value, 4)} ms`;
  return Array.isArray(value) ? value.map((n) => rounded(n, 4)).join(", ") : (value ?? "none");
}

/** Frames that have the same two values are decided together. */
function conflictGroups() {
  const groups = new Map();
  for (const cell of conflictingCells()) {
    const { sequence, field, index } = cell;
    const [mine, theirs] = [ruleValue(sequence, field, index), builtValue(cell)].map((v) =>
      valueText(field, v),
    );
    const key = JSON.stringify([sequence.key, field, mine, theirs]);
    if (!groups.has(key)) groups.set(key, { sequence, field, mine, theirs, cells: [] });
    groups.get(key).cells.push(cell);
  }
  return [...groups.values()];
}

function conflictRow({ sequence, field, mine, theirs, cells }) {
  const numbers = cells.map(({ index }) => sequence.basis.played.indexOf(index) + 1).filter(Boolean);
  const frames = numbers.length
    ? `frame${numbers.length > 1 ? "s" : ""} ${numbers.join(", ")}`
    : "unplayed frames";
  const show = () => start(sequence, { tab: "player", isPlaying: false }, (numbers[0] ?? 1) - 1);
  const place = `${labelOf(sequence)}: ${isolated(fieldName(field))} on ${frames}`;
  return element(
    "li",
    {},
    element("button", { className: "place", title: "Show it", onclick: show }, place),
    element("button", { className: "mine", onclick: () => keepMine(cells) }, `Keep mine: ${mine}`),
    element(
      "button",
      { className: "theirs", onclick: () => takeTheirs(cells) },
      `Take the file's: ${theirs}`,
    ),
  );
}

observe(
  () => [state.edition, state.atlas],
  () => {
    const rows = conflictGroups().map(conflictRow);
    byId("conflict-list").replaceChildren(...rows);
    byId("conflicts").hidden = !rows.length;
  },
);

// What becomes of the artist's changes: undo and redo, Save, and the rules to copy.
import { labelOf } from "../common/atlas.js";
import { byId, clipped, element, faint } from "../common/dom.js";
import { start } from "../player/playing.js";
import { savingToken } from "../shell/address.js";
import { showNotice, withdrawNotice } from "../shell/notice.js";
import { observe, state, update } from "../shell/state.js";
import {
  adoptChanges,
  canRedo,
  canUndo,
  conflictingCells,
  discardEdits,
  markCopied,
  pendingChanges,
  redoEdit,
  undoEdit,
  wouldLoseWork,
} from "./edits.js";
import { fieldName } from "./fields.js";
import { ruleEntries, ruleTexts } from "./rules.js";

let hasSaved = false;
let refusal = null; // the notice that the last save failed

/** Goes to the frame, so that nothing is undone out of sight. */
function showStep(place) {
  if (!place || (state.isPlaying && place.sequence === state.sprite.sequence)) return;
  start(place.sequence, { tab: "player", isPlaying: false }, place.number);
}

export const undo = () => showStep(undoEdit());
export const redo = () => showStep(redoEdit());

export async function save() {
  const [{ atlas }, changes] = [state, pendingChanges()];
  if (!changes.length || state.isSaving) return;
  if (!state.canSave)
    return showNotice("This page cannot save. Use Copy rule, or run atlaspack watch --edit.");
  if (conflictingCells().length) return byId("conflicts").focus();
  update({ isSaving: true });
  const { problems, stamps } = await postChanges(atlas, changes);
  if (problems) {
    refusal = `Your changes were not saved, and are still on this page.\n${problems.join("\n")}`;
    showNotice(refusal, true);
    return update({ isSaving: false });
  }
  showNotice(null);
  hasSaved = true;
  state.isSaving = false;
  atlas.stamps = stamps;
  adoptChanges(atlas, changes);
}

async function postChanges({ name, stamps }, changes) {
  const rules = changes.map((change) => ({
    sequence: JSON.parse(change.sequence.key),
    values: ruleEntries(change),
  }));
  try {
    const response = await fetch("save", {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-Atlaspack-Token": savingToken() },
      body: JSON.stringify({ atlas: name, stamps, rules }),
    });
    return await response.json();
  } catch {
    return { problems: ["The server does not answer. Start atlaspack watch --edit again, and then save."] };
  }
}

function changeRow({ sequence, values }) {
  const [label, names] = [labelOf(sequence), [...values.keys()].map(fieldName).join(", ")];
  const show = () => start(sequence, { isPlaying: false });
  const discard = { title: "Discard these changes", ariaLabel: `Discard the changes to ${label}` };
  return element(
    "div",
    { className: "change" },
    element("button", { className: "entry", onclick: show }, clipped(label), faint(names)),
    element("button", { className: "discard", onclick: () => discardEdits([sequence]), ...discard }, "×"),
  );
}

function whereToPut({ file, inlineList }) {
  const name = element("b", {}, ...file.split(/(?=\/)/).flatMap((part) => [element("wbr"), part]));
  if (state.canSave) return ["Save writes this to ", name];
  if (!inlineList) return ["Add this to the end of ", name];
  return ["Add this to ", name, `, just before the ] that ends its sequences, on line ${inlineList.line}`];
}

function alsoAppliesTo({ otherAtlases: names }) {
  if (!names.length) return [];
  const who = names.length > 1 ? `The atlases ${names.join(", ")} read` : `The atlas ${names[0]} reads`;
  const text = `${who} this file too, so the rule also changes any sequence of the same name there.`;
  return [element("p", { className: "note" }, text)];
}

function ruleBlock({ home, text }, copied, count) {
  const code = element("pre", { tabIndex: 0 }, text.trim());
  const copy = element("button", { className: state.canSave ? "copy" : "primary copy" }, "Copy rule");
  copy.disabled = conflictingCells().length > 0;
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
      if (copied.add(home).size === count && copy.isConnected) markCopied();
    } catch {
      getSelection().selectAllChildren(code);
      copy.textContent = "Selected: press Ctrl+C";
    }
  };
  return element("div", {}, element("p", {}, ...whereToPut(home)), ...alsoAppliesTo(home), code, copy);
}

function fillChanges(changes) {
  const [section, panel] = [byId("changes"), byId("changes").parentElement];
  const [wasHidden, texts, copied] = [section.hidden, ruleTexts(changes), new Set()];
  section.hidden = !changes.length;
  if (refusal && !changes.length) withdrawNotice(refusal);
  byId("change-list").replaceChildren(...changes.map(changeRow));
  byId("rules").replaceChildren(...texts.map((rule) => ruleBlock(rule, copied, texts.length)));
  // With Save in the header, the rule need not be in view. Not scrollIntoView: on a narrow screen that
  // would move the picture from under the pointer.
  const overhang = section.getBoundingClientRect().bottom - panel.getBoundingClientRect().bottom;
  const isTyping = panel.contains(document.activeElement) && document.activeElement.matches("[type=number]");
  if (wasHidden && overhang > 0 && !state.canSave && !isTyping) panel.scrollTop += overhang;
}

byId("undo").onclick = undo;
byId("redo").onclick = redo;
byId("save").onclick = save;
byId("discard-all").onclick = () => discardEdits(pendingChanges().map((change) => change.sequence));
addEventListener("beforeunload", (event) => {
  if (wouldLoseWork()) event.preventDefault();
});

observe(
  () => [state.edition, state.atlas, state.canSave],
  () => fillChanges(pendingChanges()),
);
observe(
  () => [state.edition, state.atlas, state.canSave, state.isSaving],
  () => {
    const isPending = !byId("changes").hidden;
    byId("undo").disabled = !canUndo();
    byId("redo").disabled = !canRedo();
    byId("editing").hidden = false;
    Object.assign(byId("save"), {
      hidden: !state.canSave,
      disabled: !isPending || state.isSaving || conflictingCells().length > 0,
      textContent: state.isSaving ? "Saving…" : hasSaved && !isPending ? "Saved" : "Save",
    });
  },
);

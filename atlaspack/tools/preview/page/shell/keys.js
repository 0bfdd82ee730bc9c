// Keyboard shortcuts.
import { byId, fillFacts } from "../common/dom.js";
import { redo, save, undo } from "../editor/changes.js";
import { ANCHOR } from "../editor/fields.js";
import { copyPrevious, copyToAll, nudge, removeMark, takeTool } from "../editor/placing.js";
import { inspectAlong, pageCamera, playInspected } from "../pages/page.js";
import { nextSet, turnBy } from "../player/inspector.js";
import { chooseAlong } from "../player/library.js";
import { restart, stepBy, togglePlaying } from "../player/playing.js";
import { stageCamera } from "../player/stage.js";
import { toggleRepeat } from "../player/transport.js";
import { pickCutAlong, pickSheetAlong, playCut, sheetCamera } from "../sheets/sheet.js";
import { nextEncoding } from "./encodings.js";
import { nextBackdrop } from "./shell.js";
import { state, update } from "./state.js";

const shownCamera = () => ({ player: stageCamera, pages: pageCamera, sheets: sheetCamera })[state.tab];
const toggle = (key) => () => update({ [key]: !state[key] });
const showTab = (tab) => () => byId(`tab-${tab}`).hidden || update({ tab });
const showKeys = () => byId("keys").showModal();

function startSearch() {
  update({ tab: "player" });
  byId("search").select();
}

// For each view: the keys as the help shows them, their description, and their actions.
const SHORTCUTS = {
  player: [
    ["Space", "Play or pause", { " ": togglePlaying }],
    ["← →", "Step through the frames", { ArrowLeft: () => stepBy(-1), ArrowRight: () => stepBy(1) }],
    ["↑ ↓", "Choose an animation", { ArrowUp: () => chooseAlong(-1), ArrowDown: () => chooseAlong(1) }],
    ["R", "Play from the start", { r: restart }],
    ["L", "Repeat", { l: toggleRepeat }],
    ["Q E", "Change the orientation", { q: () => turnBy(-1), e: () => turnBy(1) }],
    ["S", "Next set", { s: nextSet }],
    ["A", "All orientations side by side", { a: toggle("sideBySide") }],
    ["O", "Onion skin", { o: toggle("showOnion") }],
    ["P", "Place the anchor", { p: () => takeTool(ANCHOR) }],
    [
      "Shift + arrows",
      "Move the anchor, point or box",
      {
        ShiftArrowLeft: () => nudge(-1, 0),
        ShiftArrowRight: () => nudge(1, 0),
        ShiftArrowUp: () => nudge(0, -1),
        ShiftArrowDown: () => nudge(0, 1),
      },
    ],
    ["Shift + drag", "Draw the box again, starting inside it", {}],
    ["C", "Copy it from the previous frame", { c: copyPrevious }],
    ["F", "Use it on all frames", { f: copyToAll }],
    ["Delete", "Remove it from this frame", { Delete: removeMark, Backspace: removeMark }],
    ["Esc", "Stop editing it", { Escape: () => takeTool(null) }],
  ],
  pages: [
    [
      "← → Enter",
      "On a page: pick a frame, and play it",
      { ArrowLeft: () => inspectAlong(-1), ArrowRight: () => inspectAlong(1), Enter: playInspected },
    ],
  ],
  sheets: [
    [
      "← → Enter",
      "On a sheet: pick a frame, and play it",
      { ArrowLeft: () => pickCutAlong(-1), ArrowRight: () => pickCutAlong(1), Enter: playCut },
    ],
    ["↑ ↓", "Choose a sheet", { ArrowUp: () => pickSheetAlong(-1), ArrowDown: () => pickSheetAlong(1) }],
  ],
  both: [
    ["Ctrl + Z", "Undo", { Ctrlz: undo }],
    ["Ctrl + Shift + Z", "Redo", { CtrlShiftz: redo, Ctrly: redo }],
    ["Ctrl + S", "Save, under watch --edit", { Ctrls: save }],
    ["/", "Search", { "/": startSearch }],
    [
      "+ − 0",
      "Zoom in, zoom out, fit",
      {
        "+": () => shownCamera().zoomBy(1),
        "=": () => shownCamera().zoomBy(1),
        "-": () => shownCamera().zoomBy(-1),
        0: () => shownCamera().reset(),
      },
    ],
    ["B", "Next background", { b: nextBackdrop }],
    ["T", "Next texture, or the page again", { t: nextEncoding }],
    ["1 2 3", "Player, pages, sheets", { 1: showTab("player"), 2: showTab("pages"), 3: showTab("sheets") }],
    ["?", "This list", { "?": showKeys }],
  ],
};

// A button or dropdown that was clicked keeps the focus, but Space and the arrows should still play and
// step. They only work the control if it was reached with Tab.
let hasTabbed = false;
addEventListener("pointerdown", () => (hasTabbed = false));

function belongsToControl(target, key) {
  if (key === "Escape" || key === "Ctrls") return false;
  // A number is an edit as soon as it is typed, so its history is the editor's.
  if (target.matches("input:not([type=checkbox])"))
    return target.type !== "number" || !key.startsWith("Ctrl");
  if (target.matches("select")) return hasTabbed && !key.startsWith("Ctrl");
  return target.matches("button, input") && (key === "Enter" || (key === " " && hasTabbed));
}

/** Such as "a", "?", "ShiftArrowUp" or "CtrlShiftz". Command on a Mac counts as Ctrl. */
function keyName({ key, code, shiftKey, ctrlKey, metaKey }) {
  const [isCharacter, isCommand] = [key.length === 1, ctrlKey || metaKey];
  const shift = shiftKey && (isCommand || !isCharacter) ? "Shift" : "";
  // On a Cyrillic or Greek keyboard, Ctrl+Z is the key where a Latin one has Z.
  const character = isCommand && key > "~" ? code.replace("Key", "") : key;
  return (isCommand ? "Ctrl" : "") + shift + (isCharacter ? character.toLowerCase() : key);
}

addEventListener("keydown", (event) => {
  hasTabbed ||= event.key === "Tab";
  if (!state.atlas || !event.key || event.altKey || byId("keys").open) return; // autofill sends no key
  const key = keyName(event);
  if (belongsToControl(event.target, key)) return;
  const action = [...SHORTCUTS[state.tab], ...SHORTCUTS.both].find(([, , actions]) => actions[key])?.[2][key];
  if (!action) return;
  if (key === "Escape" && event.target.matches("input, select")) byId("stage").focus();
  event.preventDefault();
  action();
});

fillFacts(byId("key-list"), Object.values(SHORTCUTS).flat());
byId("show-keys").onclick = showKeys;

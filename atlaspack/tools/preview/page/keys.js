// Keyboard shortcuts.
import { byId, fillFacts } from "./dom.js";
import { nextEncoding } from "./encodings.js";
import { nextSet, turnBy } from "./inspector.js";
import { chooseAlong } from "./library.js";
import { ANCHOR } from "./marks.js";
import { hoverAlong, pageCamera, playHovered } from "./page.js";
import { nudge, removePoint, takeTool } from "./placing.js";
import { restart, stepBy, togglePlaying } from "./playing.js";
import { nextBackdrop } from "./shell.js";
import { stageCamera } from "./stage.js";
import { state, update } from "./state.js";
import { toggleRepeat } from "./transport.js";

const shownCamera = () => (state.tab === "player" ? stageCamera : pageCamera);
const toggle = (key) => () => update({ [key]: !state[key] });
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
      "Move what is being placed",
      {
        ShiftArrowLeft: () => nudge(-1, 0),
        ShiftArrowRight: () => nudge(1, 0),
        ShiftArrowUp: () => nudge(0, -1),
        ShiftArrowDown: () => nudge(0, 1),
      },
    ],
    ["Delete", "Remove the point from this frame", { Delete: removePoint, Backspace: removePoint }],
    ["Esc", "Stop placing", { Escape: () => takeTool(null) }],
  ],
  pages: [
    [
      "← → Enter",
      "On a page: pick a frame, and play it",
      { ArrowLeft: () => hoverAlong(-1), ArrowRight: () => hoverAlong(1), Enter: playHovered },
    ],
  ],
  both: [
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
    ["1 2", "Player, pages", { 1: () => update({ tab: "player" }), 2: () => update({ tab: "pages" }) }],
    ["?", "This list", { "?": showKeys }],
  ],
};

// A clicked button keeps the focus, but Space should still play or pause. Space presses a button only if
// the button was reached with Tab.
let hasTabbed = false;
addEventListener("pointerdown", () => (hasTabbed = false));

function belongsToControl({ target, key }) {
  if (target.matches("input:not([type=checkbox]), select")) return key !== "Escape";
  return target.matches("button, input") && (key === "Enter" || (key === " " && hasTabbed));
}

addEventListener("keydown", (event) => {
  hasTabbed ||= event.key === "Tab";
  const isForBrowser = event.ctrlKey || event.metaKey || event.altKey;
  if (!state.atlas || isForBrowser || byId("keys").open || belongsToControl(event)) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : (event.shiftKey ? "Shift" : "") + event.key;
  const action = [...SHORTCUTS[state.tab], ...SHORTCUTS.both].find(([, , actions]) => actions[key])?.[2][key];
  if (!action) return;
  if (key === "Escape" && event.target.matches("input, select")) byId("stage").focus();
  event.preventDefault();
  action();
});

fillFacts(byId("key-list"), Object.values(SHORTCUTS).flat());
byId("show-keys").onclick = showKeys;

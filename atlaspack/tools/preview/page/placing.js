// The panel for placing the anchor and points, which also shows the resulting rules.
import { facingsOf, labelOf } from "./atlas.js";
import { byId, clipped, element, faint, rounded, setPressed } from "./dom.js";
import {
  ANCHOR,
  addPointName,
  baseOf,
  colorOf,
  discardEdits,
  isMarked,
  markName,
  place,
  pointNames,
  rulesByFile,
  sourceSpot,
} from "./marks.js";
import { start, withSprite } from "./playing.js";
import { bindCheckbox, observe, state, update } from "./state.js";

let markButtons = new Map();

const currentSpot = (mark = state.tool) => sourceSpot(state.sprite.sequence, state.sprite.number, mark);
const placeHere = (spot) => place(state.sprite.sequence, state.tool, spot, state.sprite.number);

export function takeTool(tool) {
  if (tool === null || tool === state.tool) return update({ tool: null });
  // If playback has gone on to `next`, return to the animation that the artist chose.
  if (state.isPlaying && state.sprite.sequence !== state.chosen)
    start(state.chosen, { tool, isPlaying: false });
  else update({ tool, isPlaying: false, ...withSprite({ ...state.sprite, finished: false }) });
}

export function nudge(across, down) {
  if (state.tool === null) return;
  const [x, y] = currentSpot() ?? currentSpot(ANCHOR);
  placeHere([x + across, y + down]);
}

export function removePoint() {
  if (state.tool !== null && state.tool !== ANCHOR) placeHere(null);
}

function fillMarks(names) {
  markButtons = new Map(
    [ANCHOR, ...names].map((mark) => {
      const swatch = element("i", { style: `background: ${colorOf(mark, names)}` });
      const label = clipped(mark === ANCHOR ? "Anchor" : mark);
      return [
        mark,
        element("button", { className: "entry", onclick: () => takeTool(mark) }, swatch, label, faint("")),
      ];
    }),
  );
  byId("marks").replaceChildren(...markButtons.values());
}

function placingNotes(sequence) {
  const { mirrorOf, played, frames } = sequence.basis;
  const mirrors = facingsOf(state.atlas, sequence).filter(
    ({ basis }) => basis.mirrorOf === sequence.orientation,
  );
  const twins = state.atlas.sequences.filter(
    (s) => s !== sequence && s.key.toLowerCase() === sequence.key.toLowerCase(),
  );
  return [
    mirrorOf && `This is the mirror of ${mirrorOf}. Place it there to move both.`,
    ...mirrors.map(
      (mirror) => `After a build, ${mirror.orientation} mirrors this one, unless it has its own rule.`,
    ),
    played.length > new Set(played).size &&
      `Some of the ${frames.length} frames play more than once, and have the same position each time.`,
    state.atlas.scale !== 1 && "These are source pixels, not scaled ones.",
    ...twins.map(
      (twin) => `Rules ignore letter case, so this one also selects ${labelOf(twin)}; rename one.`,
    ),
  ].filter(Boolean);
}

function showPlacing(tool, sequence, number) {
  for (const [mark, button] of markButtons) {
    setPressed(button, mark === tool);
    const origin = isMarked(baseOf(sequence, number), mark) ? "marker · " : "";
    button.lastChild.textContent =
      origin +
      (currentSpot(mark)
        ?.map((value) => rounded(value))
        .join(", ") ?? "none");
  }
  byId("placing").hidden = byId("hint").hidden = tool === null;
  if (tool === null) return;
  const [spot, isFixed, name] = [currentSpot(), isMarked(baseOf(sequence, number), tool), markName(tool)];
  [byId("mark-x").value, byId("mark-y").value] = spot ?? ["", ""];
  byId("mark-x").disabled = byId("mark-y").disabled = isFixed;
  byId("to-all").disabled = !spot;
  byId("remove").disabled = !spot || isFixed || tool === ANCHOR;
  byId("hint").textContent = isFixed
    ? `A marker layer sets ${name} on this frame, and overrides any rule. Move its pixel in the .points.png file.`
    : `Click to ${state.isPlaying ? "pause" : `place ${name} on frame ${number + 1}`}. Press Esc when done.`;
}

function ruleBlock([file, text]) {
  const code = element("pre", { tabIndex: 0 }, text.trim());
  const copy = element("button", { className: "primary copy" }, "Copy rule");
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
      copy.textContent = "Selected: press Ctrl+C";
    }
  };
  const discard = element("button", { onclick: () => discardEdits(file) }, "Discard");
  const where = element("p", {}, "Add this to the end of ", element("b", {}, file));
  return element("div", {}, where, code, element("div", { className: "row" }, copy, discard));
}

byId("new-point").onsubmit = (event) => {
  event.preventDefault();
  const name = byId("point-name").value.trim().normalize();
  if (!name) return;
  byId("point-name").value = "";
  if (name !== "anchor") addPointName(state.chosen.set, name);
  update({ tool: null, edition: state.edition + 1 });
  takeTool(name === "anchor" ? ANCHOR : name);
  byId("stage").focus();
};
byId("mark-x").onchange = byId("mark-y").onchange = () =>
  placeHere([byId("mark-x"), byId("mark-y")].map((field) => field.valueAsNumber || 0));
byId("to-all").onclick = () => place(state.sprite.sequence, state.tool, currentSpot());
byId("remove").onclick = removePoint;
bindCheckbox(byId("steps-on"), "stepsOn");

observe(
  () => [state.sprite.sequence.set, state.atlas, state.edition, state.tool],
  (set) => {
    // The point being placed stays selected when the set changes.
    if (typeof state.tool === "string") addPointName(set, state.tool);
    const names = pointNames(set);
    if (!markButtons.size || JSON.stringify(names) !== JSON.stringify([...markButtons.keys()].slice(1)))
      fillMarks(names);
  },
);
observe(
  () => [state.tool, state.sprite.sequence, state.sprite.number, state.edition, state.isPlaying],
  showPlacing,
);
observe(
  () => [state.tool !== null && state.sprite.sequence],
  (sequence) => (byId("placing-notes").textContent = sequence ? placingNotes(sequence).join("\n") : ""),
);
observe(
  () => [state.edition, state.atlas],
  () => {
    const blocks = [...rulesByFile()].map(ruleBlock);
    const [rules, panel] = [byId("rules"), byId("rules").parentElement];
    const wasHidden = rules.hidden;
    rules.hidden = !blocks.length;
    rules.replaceChildren(element("h3", {}, "Your rule"), ...blocks);
    // Not scrollIntoView: on a narrow screen that would move the picture from under the pointer.
    const overhang = rules.getBoundingClientRect().bottom - panel.getBoundingClientRect().bottom;
    if (wasHidden && overhang > 0) panel.scrollTop += overhang;
  },
);

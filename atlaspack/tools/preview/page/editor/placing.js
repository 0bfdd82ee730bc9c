// The panel for the anchor, points and boxes of the current frame.
import { labelOf } from "../common/atlas.js";
import { byId, clipped, element, faint, isolated, rounded, setPressed } from "../common/dom.js";
import { pauseOnChosen } from "../player/playing.js";
import { bindCheckbox, observe, state, update } from "../shell/state.js";
import { follows } from "./bases.js";
import { editedFields, isPainted, setValue, valueOn } from "./edits.js";
import { ANCHOR, fieldName, isBox, VISIBLE } from "./fields.js";
import { addField, colorOf, marksIn, shownMark, sourceMark } from "./marks.js";
import { bindNumber, fillNumber } from "./numbers.js";

const numberFields = ["x", "y", "w", "h"].map((name) => byId(`mark-${name}`));
let markButtons = new Map();

const currentMark = (field = state.tool) =>
  sourceMark(state.sprite.sequence, field, state.sprite.frameNumber);
const toolValueOn = (number) => valueOn(state.sprite.sequence, state.tool, number);
const previousNumber = ({ sequence: { frames }, frameNumber }) => (frameNumber || frames.length) - 1;

export function placeHere(value, gesture) {
  setValue(state.sprite.sequence, state.tool, value, state.sprite.frameNumber, gesture);
}

export function takeTool(tool) {
  if (tool === null || tool === state.tool) update({ tool: null });
  else pauseOnChosen({ tool });
}

/** Where the frame lacks the mark, it starts at the anchor. */
function markToChange() {
  return currentMark() ?? [...currentMark(ANCHOR), ...(isBox(state.tool) ? [1, 1] : [])];
}

export function nudge(across, down) {
  if (state.tool === null) return;
  const [x, y, ...size] = markToChange();
  placeHere([rounded(x + across, 4), rounded(y + down, 4), ...size]);
}

export function removeMark() {
  if (state.tool !== null && state.tool !== ANCHOR) placeHere(null);
}

export function copyPrevious() {
  if (state.tool !== null) placeHere(toolValueOn(previousNumber(state.sprite)));
}

export function copyToAll() {
  if (state.tool !== null)
    setValue(state.sprite.sequence, state.tool, toolValueOn(state.sprite.frameNumber), null);
}

export function swatchOf(field, set) {
  return element("i", {
    className: isBox(field) ? "swatch box" : "swatch",
    style: `--color: ${colorOf(field, set)}`,
  });
}

function fillMarks(set, marks) {
  markButtons = new Map(
    marks.map((field) => {
      const label = clipped(field === ANCHOR ? "Anchor" : fieldName(field));
      const properties = { className: "entry", onclick: () => takeTool(field) };
      const button = element("button", properties, swatchOf(field, set), label, faint(""));
      button.dataset.field = field;
      return [field, button];
    }),
  );
  byId("marks").replaceChildren(...markButtons.values());
}

function placingNotes(sequence, field) {
  const { parent, children, played } = sequence.basis;
  const nameOf = (other) => (other.animation === sequence.animation ? other.orientation : labelOf(other));
  const isFollowing = (other) => follows(other, field) && !editedFields(other).includes(field);
  const followers = children.filter(isFollowing).map(nameOf);
  const origin = parent && `${parent.isMirrored ? "the mirror of" : "made from"} ${nameOf(parent.sequence)}`;
  const advice = isFollowing(sequence)
    ? "Edit it there to change both."
    : `Changes there no longer move ${quotedName(field)} here.`;
  return [
    parent && `This is ${origin}. ${advice}`,
    followers.length && `Changes here also apply to ${followers.join(", ")}.`,
    played.length > new Set(played).size && "A frame that plays more than once is the same each time.",
    state.atlas.scale !== 1 && "These are source pixels, not scaled ones.",
  ].filter(Boolean);
}

const quotedName = (field) => (field === ANCHOR ? "the anchor" : `“${isolated(fieldName(field))}”`);
const numbersText = (numbers, decimals) => numbers?.map((n) => rounded(n, decimals)).join(", ") ?? "none";

function showMarkValues(sequence, number) {
  for (const [field, button] of markButtons) {
    const shown = shownMark(sequence, field, number);
    const origin = isPainted(sequence, field, number) ? "marker" : valueOn(sequence, field, number);
    const prefix = typeof origin === "string" ? `${origin} · ` : "";
    setPressed(button, field === state.tool);
    button.lastChild.textContent = prefix + numbersText(currentMark(field), 2);
    button.title = `In the atlas: ${numbersText(shown && Object.values(shown), 4)}`;
  }
}

function hintText(field, number, isFixed) {
  const name = quotedName(field);
  if (isFixed)
    return `A marker layer sets ${name} on this frame, and overrides any rule. Edit its .points.png file.`;
  if (state.isPlaying) return "Click to pause. Press Esc when done.";
  if (!isBox(field)) return `Click to place ${name} on frame ${number + 1}. Press Esc when done.`;
  if (!currentMark()) return `Drag to draw ${name} on frame ${number + 1}. Press Esc when done.`;
  return `Drag ${name} or its edges, or drag elsewhere to draw it again. Press Esc when done.`;
}

function showPlacing() {
  const { tool, sprite } = state;
  const { sequence, frameNumber: number } = sprite;
  showMarkValues(sequence, number);
  byId("placing").hidden = byId("hint").hidden = tool === null;
  if (tool === null) return;
  const [mark, value, isFixed] = [currentMark(), toolValueOn(number), isPainted(sequence, tool, number)];
  numberFields.forEach((field, n) => {
    fillNumber(field, mark?.[n]);
    field.disabled = isFixed;
    field.parentElement.hidden = n > 1 && !isBox(tool);
  });
  byId("to-all").textContent = mark ? "Use on all frames" : "Remove from all";
  byId("to-all").disabled = byId("as-previous").disabled = sequence.basis.frames.length < 2;
  byId("as-previous").disabled ||= isFixed;
  byId("remove").disabled = !value || isFixed || tool === ANCHOR;
  Object.assign(byId("fit-box"), { hidden: !isBox(tool), disabled: isFixed || value === VISIBLE });
  byId("hint").textContent = hintText(tool, number, isFixed);
  byId("placing-notes").textContent = placingNotes(sequence, tool).join("\n");
}

byId("new-mark").onsubmit = (event) => {
  event.preventDefault();
  const name = byId("mark-name").value.trim().normalize();
  if (!name) return byId("mark-name").focus();
  byId("mark-name").value = "";
  const field =
    event.submitter === byId("add-box") ? `boxes.${name}` : name === ANCHOR ? ANCHOR : `points.${name}`;
  addField(state.chosen.set, field);
  pauseOnChosen({ tool: field });
  byId("stage").focus();
};
numberFields.forEach((field, n) => {
  bindNumber(field, (value, gesture) => placeHere(markToChange().with(n, value), gesture), showPlacing);
  field.onfocus = () => update({ isPlaying: false });
});
byId("to-all").onclick = copyToAll;
byId("as-previous").onclick = copyPrevious;
byId("fit-box").onclick = () => placeHere(VISIBLE);
byId("remove").onclick = removeMark;
bindCheckbox(byId("steps-on"), "stepsOn");

// The buttons are only replaced when they differ, so that they keep the focus.
observe(
  () => {
    const { set } = state.sprite.sequence;
    if (state.tool !== null) addField(set, state.tool); // it stays selected when the set changes
    return [set, JSON.stringify(marksIn(set))];
  },
  (set, marks) => fillMarks(set, JSON.parse(marks)),
);
observe(
  () => [
    markButtons,
    state.tool,
    state.sprite.sequence,
    state.sprite.frameNumber,
    state.edition,
    state.isPlaying,
  ],
  showPlacing,
);

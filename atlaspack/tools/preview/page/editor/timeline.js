// The timeline: a column for each frame, with its picture, its duration, and a lane for each box and event.
import { facingsOf, trimmedBox, unionOf, within } from "../common/atlas.js";
import { byId, clipped, element, rounded, setPressed } from "../common/dom.js";
import { thumbnail } from "../common/drawing.js";
import { virtualList } from "../common/virtual.js";
import { pauseOnChosen, seek } from "../player/playing.js";
import { observe, state, update } from "../shell/state.js";
import { builtFields, editedFields, isEdited, ruleValue, setValue, setValues, valueOn } from "./edits.js";
import { DURATION, fieldName, isBox, isEvent } from "./fields.js";
import { addField, colorOf, fieldsIn } from "./marks.js";
import { bindNumber, fillNumber } from "./numbers.js";
import { swatchOf, takeTool } from "./placing.js";

const shownEvents = new Map(); // by atlas and animation. A lane stays when its last event is removed
let lanes = []; // fields
let stripBox = null; // the same part of every frame, so that the strip shows the movement
const strip = virtualList(byId("strip"), 64, makeColumn, true);

function eventLanes({ set, animation }) {
  return within(shownEvents, JSON.stringify([state.atlas.id, set, animation]));
}

function lanesOf(sequence) {
  const events = eventLanes(sequence);
  for (const facing of facingsOf(state.atlas, sequence)) {
    const firing = facing.events.flat().map((name) => `events.${name}`);
    const fields = [...facing.basis.frames.flatMap(builtFields), ...editedFields(facing), ...firing];
    for (const field of fields.filter(isEvent)) events.set(field, true);
  }
  return [...fieldsIn(sequence.set).filter(isBox), ...events.keys()];
}

function makeColumn(number) {
  const picture = element("button", { className: "frame", tabIndex: -1, onclick: () => seek(number) });
  const limits = { type: "number", step: "any", min: 0.001, max: 1e9 };
  const duration = element("input", { ...limits, ariaLabel: `Duration of frame ${number + 1}` });
  const cells = lanes.map((field) => laneCell(field, number));
  const column = element("div", { className: "column" }, picture, duration, ...cells);
  bindNumber(
    duration,
    (value, gesture) => setValue(state.sprite.sequence, DURATION, value, number, gesture),
    () => state.sprite.sequence.frames[number] && fillColumn(column, number),
  );
  duration.onfocus = () => {
    seek(number);
    fillColumn(column, number);
    duration.select();
  };
  picture.ariaLabel = `Frame ${number + 1}`;
  fillPicture(column, number);
  fillColumn(column, number);
  return column;
}

function laneCell(field, number) {
  const cell = element("button", {
    className: isBox(field) ? "cell box" : "cell event",
    style: `--color: ${colorOf(field, state.sprite.sequence.set)}`,
    ariaLabel: `${fieldName(field)} on frame ${number + 1}`,
    title: isBox(field) ? `Edit ${fieldName(field)} on this frame` : `Turn ${fieldName(field)} on or off`,
  });
  cell.dataset.field = field;
  cell.onclick = () => {
    const { sequence } = state.sprite;
    seek(number);
    if (isBox(field)) update({ tool: field });
    else setValue(sequence, field, valueOn(sequence, field, number) ? null : true, number);
  };
  return cell;
}

function fillPicture({ firstChild: picture }, number) {
  const frame = state.sprite.sequence.frames[number];
  picture.title = frame.name;
  picture.replaceChildren(thumbnail(frame, 52, stripBox));
}

function fillColumn(column, number) {
  const [{ sequence, frameNumber }, [picture, duration, ...cells]] = [state.sprite, column.children];
  column.classList.toggle("current", number === frameNumber);
  picture.classList.toggle("edited", isEdited(sequence, number));
  setPressed(picture, number === frameNumber);
  fillNumber(duration, rounded(sequence.durations[number], duration === document.activeElement ? 4 : 2));
  duration.title = `${sequence.durations[number]} ms`;
  for (const cell of cells) {
    setPressed(cell, valueOn(sequence, cell.dataset.field, number) !== null);
    cell.tabIndex = number === frameNumber && isEvent(cell.dataset.field) ? 0 : -1;
  }
}

function laneName(field, set) {
  const name = clipped(fieldName(field));
  if (isEvent(field))
    return element("p", { className: "lane" }, element("i", { className: "swatch event" }), name);
  return element("button", { className: "lane", onclick: () => takeTool(field) }, swatchOf(field, set), name);
}

/** The other orientations that have as many frames, with each original before its mirror. */
function matchingFacings(sequence) {
  const isMatch = (other) => other !== sequence && other.basis.frames.length === sequence.basis.frames.length;
  const facings = facingsOf(state.atlas, sequence).filter(isMatch);
  return facings.sort((one, other) => Boolean(one.basis.parent) - Boolean(other.basis.parent));
}

function shareTiming() {
  const { sequence } = state.sprite;
  const timing = [DURATION, ...lanes.filter(isEvent)].flatMap((field) =>
    sequence.basis.frames.map((_, index) => ({ field, index, value: ruleValue(sequence, field, index) })),
  );
  setValues(
    matchingFacings(sequence).flatMap((other) => timing.map((cell) => ({ ...cell, sequence: other }))),
  );
}

byId("share-timing").onclick = shareTiming;
byId("duration-to-all").onclick = () => {
  const { sequence, frameNumber } = state.sprite;
  setValue(sequence, DURATION, sequence.durations[frameNumber], null);
};
byId("event-name").onfocus = () => pauseOnChosen();
byId("new-event").onsubmit = (event) => {
  event.preventDefault();
  const name = byId("event-name").value.trim().normalize();
  if (!name) return;
  byId("event-name").value = "";
  const [{ sequence, frameNumber }, field] = [state.sprite, `events.${name}`];
  addField(sequence.set, field);
  eventLanes(sequence).set(field, true);
  setValue(sequence, field, true, frameNumber);
  byId("stage").focus({ preventScroll: true });
};

let stripShape = "";

observe(
  () => [state.sprite.sequence, state.edition, state.tool],
  (sequence) => {
    lanes = lanesOf(sequence);
    stripBox = unionOf(sequence.frames.map(trimmedBox));
    const events = fieldsIn(sequence.set).filter(isEvent);
    byId("event-names").replaceChildren(...events.map((field) => new Option(fieldName(field))));
    byId("share-timing").hidden = !matchingFacings(sequence).length;
    // The columns outlast an edit and a rebuild, so that a duration can be typed meanwhile.
    const shape = JSON.stringify([state.atlas.id, sequence.key, sequence.frames.length, lanes]);
    if (shape === stripShape) return;
    stripShape = shape;
    byId("lanes").replaceChildren(...lanes.map((field) => laneName(field, sequence.set)));
    strip.reset(sequence.frames.length);
  },
);
observe(
  () => [state.atlas],
  () => strip.items.forEach(fillPicture),
);
observe(
  () => [state.sprite.sequence, state.sprite.frameNumber, state.tab],
  (_, number) => strip.reveal(number),
);
observe(
  () => [state.sprite.sequence, state.sprite.frameNumber, state.edition, state.tool],
  () => {
    strip.items.forEach(fillColumn);
    lanes.forEach((field, n) => isBox(field) && setPressed(byId("lanes").children[n], field === state.tool));
  },
);

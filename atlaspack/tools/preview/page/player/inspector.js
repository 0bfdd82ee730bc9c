// The player's side panel: the orientation, the set, the overlays, the sequence's data and the frame's details.
import { angleOf, facingsOf, trimmedBox } from "../common/atlas.js";
import { byId, element, fillFacts, nameOption, setPressed } from "../common/dom.js";
import { bindCheckbox, observe, state } from "../shell/state.js";
import { setsWith, switchTo } from "./playing.js";

const COMPASS_AREAS = ["2/3", "1/3", "1/2", "1/1", "2/1", "3/1", "3/2", "3/3"]; // anticlockwise from east

export function turnBy(way) {
  const facings = facingsOf(state.atlas, state.sprite.sequence);
  const { set, orientation } = facings.at((facings.indexOf(state.sprite.sequence) + way) % facings.length);
  switchTo(set, orientation);
}

export function nextSet() {
  const { set, animation } = state.sprite.sequence;
  const sets = setsWith(animation);
  switchTo(sets[(sets.indexOf(set) + 1) % sets.length]);
}

function fillOrientations(names) {
  const areas = names.map((name) => COMPASS_AREAS[(angleOf(name) ?? NaN) / 45]);
  const isCompass =
    names.length > 3 &&
    !areas.includes(undefined) &&
    new Set(areas).size === names.length &&
    names.every((name) => name.length < 6);
  byId("orientations").classList.toggle("compass", isCompass);
  byId("orientations").replaceChildren(
    ...names.map((name, index) => {
      const onclick = () => switchTo(state.sprite.sequence.set, name);
      return element("button", { onclick, style: isCompass ? `grid-area: ${areas[index]}` : "" }, name);
    }),
  );
  byId("facing").hidden = byId("all-choice").hidden = names.length < 2;
}

export function placeText({ rectangle: { x, y, w, h }, rotated, flipped }) {
  return `${w} × ${h} at ${x}, ${y}${rotated ? ", rotated" : ""}${flipped ? ", flipped" : ""}`;
}

function frameFacts(frame) {
  const { x, y, w, h } = trimmedBox(frame);
  const insets = frame.nineSlice;
  return [
    ["Name", frame.name],
    ["Size", `${frame.size.w} × ${frame.size.h}`],
    ["Trimmed", `${w} × ${h} at ${x}, ${y}`],
    ["Page", frame.pageImage.name],
    frame.pieces.length > 1
      ? ["Pieces", `${frame.pieces.length}`]
      : ["Rectangle", placeText(frame.pieces[0])],
    ...(frame.outline.length ? [["Outline", `${frame.outline.length} corners`]] : []),
    ...(insets ? [["Nine-slice", Object.values(insets).join(", ")]] : []),
  ];
}

byId("sets").onchange = ({ target }) => switchTo(target.value);
bindCheckbox(byId("all"), "sideBySide");
for (const overlay of [
  "Anchor",
  "Points",
  "Boxes",
  "Outline",
  "Frame",
  "Trim",
  "Slices",
  "Onion",
  "Pieces",
]) {
  bindCheckbox(byId(`show-${overlay.toLowerCase()}`), `show${overlay}`);
}

// The buttons and options are only replaced when they differ, so that they keep the focus.
observe(
  () => [JSON.stringify(facingsOf(state.atlas, state.sprite.sequence).map((facing) => facing.orientation))],
  (names) => fillOrientations(JSON.parse(names)),
);
observe(
  () => [state.sprite.sequence.animation, state.atlas],
  (animation) => byId("sets").replaceChildren(...setsWith(animation).map(nameOption)),
);
observe(
  () => [state.sprite.sequence],
  ({ set, orientation }) => {
    for (const button of byId("orientations").children)
      setPressed(button, button.textContent === orientation);
    byId("sets").value = set;
    byId("set-choice").hidden = byId("sets").length < 2;
    byId("variants").hidden = byId("set-choice").hidden && byId("facing").hidden;
  },
);
observe(
  () => [state.sprite.sequence],
  ({ data }) => {
    const facts = Object.entries(data).map(([name, value]) => [name, JSON.stringify(value)]);
    fillFacts(byId("data-facts"), facts);
    byId("data-section").hidden = !facts.length;
  },
);
observe(
  () => [state.sprite.frame],
  (frame) => fillFacts(byId("frame-facts"), frameFacts(frame)),
);

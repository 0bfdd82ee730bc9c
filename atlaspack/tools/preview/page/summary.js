// The side panel of the pages view: sizes, the largest sets, and the build's warnings.
import { byId, byteSize, clipped, element, faint, fillFacts, percent, setPressed, sum } from "./dom.js";
import { spacesOf } from "./sheet.js";
import { observe, state, update } from "./state.js";

const MOST_SETS = 10;

let roomButtons = new Map();

/** Sets that share a rectangle share its area. */
function areasOfSets(atlas) {
  const areas = new Map();
  for (const { w, h, frames } of spacesOf(atlas.frames.values())) {
    const sets = new Set(frames.flatMap((frame) => frame.uses.map((use) => use.sequence.set)));
    for (const set of sets) areas.set(set, (areas.get(set) ?? 0) + (w * h) / sets.size);
  }
  return [...areas].sort((one, other) => other[1] - one[1]);
}

function spotlight(set) {
  if (set === state.spotlit) return update({ spotlit: null });
  const { sequences, sheets } = state.atlas;
  const pages = sequences.filter((s) => s.set === set).flatMap((s) => s.frames.map((frame) => frame.image));
  update({ spotlit: set, sheet: pages.includes(sheets[state.sheet].page) ? state.sheet : pages[0] });
}

function fillRoom(atlas) {
  const areas = areasOfSets(atlas);
  const whole = sum(areas.map(([, area]) => area));
  roomButtons = new Map(
    areas.slice(0, MOST_SETS).map(([set, area]) => {
      const style = `--share: ${percent(area / areas[0][1])}`;
      const properties = { className: "entry", style, onclick: () => spotlight(set) };
      return [set, element("button", properties, clipped(set), faint(percent(area / whole)))];
    }),
  );
  byId("room").replaceChildren(...roomButtons.values());
}

function fillSummary(atlas) {
  fillFacts(byId("figures"), [
    ["Fill", percent(atlas.fill)],
    ["File size", byteSize(sum(atlas.sheets.map((sheet) => sheet.fileSize)))],
    ["Texture memory", byteSize(sum(atlas.sheets.map(({ bitmap }) => bitmap.width * bitmap.height * 4)))],
  ]);
  const shared =
    atlas.duplicates && `Frames that share another's rectangle: ${atlas.duplicates.toLocaleString("en")}.`;
  const alpha = atlas.premultiplied && "The pages are premultiplied; here they are shown as they will blend.";
  const notes = atlas.notes.map((note) => `Note: ${note}.`);
  byId("notes").textContent = [shared, alpha, ...notes].filter(Boolean).join("\n");
  byId("sheets").replaceChildren(
    ...atlas.sheets.map(({ name, bitmap, fileSize }, sheet) => {
      const facts = faint(`${bitmap.width} × ${bitmap.height} · ${byteSize(fileSize)}`);
      return element(
        "button",
        { className: "entry", onclick: () => update({ sheet }) },
        clipped(name),
        facts,
      );
    }),
  );
  fillRoom(atlas);
  const warnings = atlas.warnings.map(({ code, message }) =>
    element("li", {}, element("code", {}, code), message),
  );
  byId("warnings").replaceChildren(...(warnings.length ? warnings : [element("li", {}, faint("None."))]));
}

observe(() => [state.atlas], fillSummary);
observe(
  () => [state.sheet, state.spotlit, state.atlas],
  (sheet, spotlit) => {
    [...byId("sheets").children].forEach((button, index) => setPressed(button, index === sheet));
    for (const [set, button] of roomButtons) setPressed(button, set === spotlit);
  },
);

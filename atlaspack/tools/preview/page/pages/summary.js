// The side panel of the pages view: sizes, the largest sets, and the build's warnings.
import {
  byId,
  byteSize,
  clipped,
  counted,
  element,
  faint,
  fillFacts,
  fixed,
  percent,
  setPressed,
  sum,
} from "../common/dom.js";
import { encodingOf } from "../common/images.js";
import { choosePage } from "../shell/selection.js";
import { observe, state, update } from "../shell/state.js";
import { areasOfSpaces, framesOnPages, setsIn } from "./spaces.js";

const MOST_SETS = 10;

let roomButtons = new Map();

/** Sets that share a rectangle share its area. */
function areasOfSets(atlas) {
  const areas = new Map();
  for (const [space, area] of areasOfSpaces(atlas.spaces.flat())) {
    const sets = setsIn(space);
    for (const set of sets) areas.set(set, (areas.get(set) ?? 0) + area / sets.size);
  }
  return [...areas].sort((one, other) => other[1] - one[1]);
}

function spotlight(set) {
  if (set === state.spotlit) return update({ spotlit: null });
  const pages = framesOnPages(state.atlas, set);
  const isOnThisPage = pages.has(state.atlas.pageImages[state.imageNumber].page);
  choosePage(isOnThisPage ? state.imageNumber : Math.min(...pages.keys()), { spotlit: set });
}

function fillRoom(atlas) {
  const areas = areasOfSets(atlas);
  const whole = sum(areas.map(([, area]) => area));
  roomButtons = new Map(
    areas
      .filter(([set], rank) => rank < MOST_SETS || set === state.spotlit)
      .map(([set, area]) => {
        const style = `--share: ${percent(area / areas[0][1])}`;
        const properties = { className: "entry", style, onclick: () => spotlight(set) };
        return [set, element("button", properties, clipped(set), faint(percent(area / whole)))];
      }),
  );
  byId("room").replaceChildren(...roomButtons.values());
}

/** The sizes are those of the encoding that is shown. */
function fillSizes(atlas, label) {
  const shown = atlas.pageImages.map((image) => encodingOf(image, label));
  fillFacts(byId("figures"), [
    ["Fill", percent(atlas.fill)],
    ["File size", byteSize(sum(shown.map((encoding) => encoding.fileSize)))],
    ["Texture memory", byteSize(sum(shown.map((encoding) => encoding.memory)))],
  ]);
  byId("page-list").replaceChildren(
    ...shown.map(({ file, fileSize }, imageNumber) => {
      const { w, h } = atlas.pages[atlas.pageImages[imageNumber].page];
      const properties = { className: "entry", onclick: () => choosePage(imageNumber) };
      const size = faint(`${w} × ${h} · ${byteSize(fileSize)}`);
      return element("button", properties, clipped(file), element("span", { className: "holds" }), size);
    }),
  );
}

function piecesNote({ frames }) {
  const counts = [...frames.values()].map((frame) => frame.pieces.length);
  const split = counts.filter((count) => count > 1).length.toLocaleString("en");
  return `Split frames: ${split}. On average a frame has ${fixed(sum(counts) / frames.size, 1)} pieces.`;
}

function fillSummary(atlas) {
  const shared =
    atlas.duplicates && `Frames that share another's rectangle: ${atlas.duplicates.toLocaleString("en")}.`;
  const alpha = atlas.premultiplied && "The pages are premultiplied; here they are shown as they will blend.";
  const notes = atlas.notes.map((note) => `Note: ${note}.`);
  const scales =
    atlas.scales.length > 1 &&
    `These are the pages of scale ${atlas.scale}. The warnings are those of all scales.`;
  const pieces = atlas.hasSplitFrames && piecesNote(atlas);
  byId("notes").textContent = [scales, shared, pieces, alpha, ...notes].filter(Boolean).join("\n");
  fillRoom(atlas);
  const warnings = atlas.warnings.map(({ code, message }) =>
    element("li", {}, element("code", {}, code), message),
  );
  byId("warnings").replaceChildren(...(warnings.length ? warnings : [element("li", {}, faint("None."))]));
}

observe(() => [state.atlas], fillSummary);
observe(() => [state.atlas, state.encoding], fillSizes);
observe(
  () => [state.imageNumber, state.spotlit, state.atlas, state.encoding],
  (imageNumber, spotlit) => {
    const counts = framesOnPages(state.atlas, spotlit);
    [...byId("page-list").children].forEach((button, index) => {
      const count = counts.get(state.atlas.pageImages[index].page);
      Object.assign(button.querySelector(".holds"), {
        textContent: count ?? "",
        title: count ? `${counted(count, "frame")} of ${spotlit}` : "",
      });
      setPressed(button, index === imageNumber);
    });
    for (const [set, button] of roomButtons) setPressed(button, set === spotlit);
  },
);

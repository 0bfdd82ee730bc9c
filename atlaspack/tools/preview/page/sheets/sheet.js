// The view of a source sheet, which shows where it was cut.
import { labelOf } from "../common/atlas.js";
import { newCamera } from "../common/camera.js";
import { byId, clipped, counted, element, faint, setPressed } from "../common/dom.js";
import { bitmapOf } from "../common/images.js";
import { innerOutline, outline } from "../common/overlays.js";
import { start } from "../player/playing.js";
import { observe, state, update } from "../shell/state.js";

let sheetBitmap = null; // of the sheet that is shown, once it is decoded
let sheetCorner = { x: 0, y: 0 };

/** A sheet is known by its name, so it stays chosen through a rebuild. */
const shownSheet = () =>
  state.atlas.sheets.find(({ name }) => name === state.sheet) ?? state.atlas.sheets[0];
const useOfCut = ([name]) => state.atlas.frames.get(name).uses[0];

export const sheetCamera = newCamera(byId("sheet"), byId("sheet-zoom"), {
  draw: drawSheet,
  hover: (at) => update({ cut: at && cutAt(at) }),
  click(at) {
    update({ cut: cutAt(at) });
    playCut();
  },
});

export function playCut() {
  const use = state.cut && useOfCut(state.cut);
  if (use) start(use.sequence, { tab: "player", isPlaying: true, tool: null, cut: null }, use.number);
}

export function pickCutAlong(way) {
  const { cuts } = shownSheet();
  const at = cuts.indexOf(state.cut);
  update({ cut: cuts.at((at < 0 ? Math.min(way, 0) : at + way) % cuts.length) });
  byId("sheet").focus();
}

export function pickSheetAlong(way) {
  const { sheets } = state.atlas;
  update({ sheet: sheets.at((sheets.indexOf(shownSheet()) + way) % sheets.length).name });
}

/** Where cuts overlap, the smallest is taken. */
function cutAt(at) {
  const [left, top] = [(at.x - sheetCorner.x) / sheetCamera.zoom, (at.y - sheetCorner.y) / sheetCamera.zoom];
  const found = shownSheet().cuts.filter(([, x, y, w, h]) => left >= x && left < x + w && top >= y && top < y + h);
  return found.sort((one, other) => one[3] * one[4] - other[3] * other[4])[0] ?? null;
}

function onSheet([, x, y, w, h]) {
  const { zoom } = sheetCamera;
  return { x: sheetCorner.x + x * zoom, y: sheetCorner.y + y * zoom, w: w * zoom, h: h * zoom };
}

/** What no frame takes is faint. */
function drawSheet(context) {
  if (!sheetBitmap) return;
  const [{ width, height }, { width: w, height: h }] = [context.canvas, sheetBitmap];
  const margin = 32 * devicePixelRatio;
  sheetCamera.fit(Math.max(0.001, Math.min((width - margin) / w, (height - margin) / h)));
  const { zoom, pan } = sheetCamera;
  sheetCorner = { x: Math.round((width - w * zoom) / 2 + pan.x), y: Math.round((height - h * zoom) / 2 + pan.y) };
  const [whole, { cuts }] = [onSheet([null, 0, 0, w, h]), shownSheet()];
  Object.assign(context, { imageSmoothingEnabled: zoom < 1, globalAlpha: 0.25 });
  context.drawImage(sheetBitmap, whole.x, whole.y, whole.w, whole.h);
  context.globalAlpha = 1;
  for (const cut of cuts) context.drawImage(sheetBitmap, ...cut.slice(1), ...Object.values(onSheet(cut)));
  outline(context, whole, "#808899");
  for (const cut of cuts) innerOutline(context, onSheet(cut), "#4c8dff");
  if (state.cut) innerOutline(context, onSheet(state.cut), "#ff4d6d", 2);
}

async function showSheet(sheet) {
  sheetBitmap?.close();
  sheetBitmap = null;
  update({ cut: null });
  if (!sheet) return;
  const bitmap = await bitmapOf(sheet.url);
  if (sheet !== shownSheet()) return bitmap.close();
  sheetBitmap = bitmap;
  byId("sheet-title").replaceChildren(sheet.name, faint(` ${bitmap.width} × ${bitmap.height}`));
  sheetCamera.redraw();
}

function describeCut(cut) {
  byId("sheet").classList.toggle("pointing", Boolean(cut));
  if (!cut) return byId("cut").replaceChildren(faint("Point at a frame for its name, and click to play it."));
  const [[name, x, y, w, h], use] = [cut, useOfCut(cut)];
  const played = use ? `frame ${use.number + 1} of ${labelOf(use.sequence)}` : "no animation plays it";
  byId("cut").replaceChildren(name, faint(` ${w} × ${h} at ${x}, ${y}; ${played}`));
}

function sheetEntry({ name, cuts }) {
  const count = faint(counted(new Set(cuts.map(([frame]) => frame)).size, "frame"));
  return element("button", { className: "entry", onclick: () => update({ sheet: name }) }, clipped(name), count);
}

observe(
  () => [state.atlas],
  ({ sheets }) => {
    byId("tab-sheets").hidden = !sheets.length;
    byId("sheet-list").replaceChildren(...sheets.map(sheetEntry));
  },
);
observe(
  () => [state.tab === "sheets" && !shownSheet()],
  (isEmpty) => isEmpty && update({ tab: "player" }),
);
observe(
  () => [state.tab === "sheets" && shownSheet()],
  (sheet) => {
    [...byId("sheet-list").children].forEach((entry, n) => setPressed(entry, state.atlas.sheets[n] === sheet));
    showSheet(sheet);
  },
);
observe(() => [state.sheet], sheetCamera.reset);
observe(() => [state.cut], describeCut);
observe(() => [state.cut], sheetCamera.redraw);

// The view of one atlas page, which shows where each frame is.
import { labelOf } from "./atlas.js";
import { newCamera } from "./camera.js";
import { byId, element, faint } from "./dom.js";
import { placeText } from "./inspector.js";
import { outline } from "./overlays.js";
import { start } from "./playing.js";
import { bindCheckbox, observe, state } from "./state.js";

const MOST_ALIASES = 6;

let spaces = []; // the distinct rectangles of the page, each with the frames that share it
let hovered = null;
let sheetCorner = { x: 0, y: 0 };

export const sheetCamera = newCamera(byId("sheet"), byId("sheet-zoom"), {
  draw: drawSheet,
  hover: (at) => hoverOver(at && spaceAt(at)),
  click(at) {
    hoverOver(spaceAt(at));
    playHovered();
  },
});

export function spacesOf(frames) {
  const found = new Map();
  for (const frame of frames) {
    const key = `${frame.image} ${frame.rectangle.x} ${frame.rectangle.y}`;
    if (!found.has(key)) found.set(key, { ...frame.rectangle, frames: [] });
    found.get(key).frames.push(frame);
  }
  return [...found.values()];
}

export function playHovered() {
  const use = hovered?.frames.flatMap((frame) => frame.uses)[0];
  if (!use) return;
  hoverOver(null);
  start(use.sequence, { tab: "player", isPlaying: true, tool: null }, use.number);
}

export function hoverAlong(way) {
  const at = spaces.indexOf(hovered);
  const space = spaces.at((at < 0 ? Math.min(way, 0) : at + way) % spaces.length);
  const [{ x, y, w, h }, { width, height }, { pan }] = [onSheet(space), byId("sheet"), sheetCamera];
  if (x < 0 || y < 0 || x + w > width || y + h > height) {
    sheetCamera.pan = { x: pan.x + (width - w) / 2 - x, y: pan.y + (height - h) / 2 - y };
    sheetCamera.redraw();
  }
  byId("sheet").focus();
  hoverOver(space);
}

function spaceAt(at) {
  const [x, y] = [(at.x - sheetCorner.x) / sheetCamera.zoom, (at.y - sheetCorner.y) / sheetCamera.zoom];
  return spaces.find((s) => x >= s.x && x < s.x + s.w && y >= s.y && y < s.y + s.h) ?? null;
}

function onSheet({ x, y, w, h }) {
  const { zoom } = sheetCamera;
  return { x: sheetCorner.x + x * zoom, y: sheetCorner.y + y * zoom, w: w * zoom, h: h * zoom };
}

function hoverOver(space) {
  if (space === hovered) return;
  hovered = space;
  byId("sheet").classList.toggle("pointing", Boolean(space));
  byId("tip").hidden = byId("highlight").hidden = !space;
  if (!space) return;
  fillTip(space);
  moveTip(onSheet(space));
}

function fillTip({ frames: [frame, ...aliases], frames }) {
  const use = frames.flatMap((each) => each.uses)[0];
  const lines = [
    element("b", {}, frame.name),
    faint(placeText(frame)),
    ...aliases
      .slice(0, MOST_ALIASES)
      .map((alias) => `also ${alias.name}${alias.flipped ? " (flipped)" : ""}`),
    ...(aliases.length > MOST_ALIASES ? [`and ${aliases.length - MOST_ALIASES} more`] : []),
    faint(use ? `Click to play ${labelOf(use.sequence)}` : "No animation plays it"),
  ];
  byId("tip").replaceChildren(...lines.map((line) => element("p", {}, line)));
}

/** The highlight is not part of the canvas, since a large page is slow to draw again. */
function moveTip(box) {
  const [tip, canvas] = [byId("tip"), byId("sheet")];
  const [left, top, width, height] = [box.x, box.y, box.w, box.h].map((length) => length / devicePixelRatio);
  byId("highlight").style = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  const bottom = top + height;
  const fitsBelow = bottom + tip.offsetHeight + 12 < canvas.clientHeight;
  tip.style.left = `${Math.max(6, Math.min(left, canvas.clientWidth - tip.offsetWidth - 6))}px`;
  tip.style.top = `${Math.max(6, fitsBelow ? bottom + 6 : top - tip.offsetHeight - 6)}px`;
}

function drawSheet(context) {
  if (!state.atlas) return;
  const [{ bitmap }, { width, height }] = [state.atlas.sheets[state.sheet], context.canvas];
  const margin = 32 * devicePixelRatio;
  sheetCamera.fit(
    Math.max(0.001, Math.min((width - margin) / bitmap.width, (height - margin) / bitmap.height)),
  );
  const { zoom, pan } = sheetCamera;
  sheetCorner = {
    x: Math.round((width - bitmap.width * zoom) / 2 + pan.x),
    y: Math.round((height - bitmap.height * zoom) / 2 + pan.y),
  };
  const whole = onSheet({ x: 0, y: 0, w: bitmap.width, h: bitmap.height });
  Object.assign(context, { imageSmoothingEnabled: zoom < 1, imageSmoothingQuality: "medium" });
  const paint = () => context.drawImage(bitmap, whole.x, whole.y, whole.w, whole.h);
  if (state.spotlit === null) paint();
  else paintSpotlit(context, paint);
  outline(context, whole, "#808899");
  if (state.outlines) {
    context.strokeStyle = "#4c8dff";
    context.stroke(pathOf(spaces, 0.5));
  }
  if (hovered) moveTip(onSheet(hovered));
}

function paintSpotlit(context, paint) {
  const isLit = (frame) => frame.uses.some((use) => use.sequence.set === state.spotlit);
  context.save();
  context.globalAlpha = 0.12;
  paint();
  context.globalAlpha = 1;
  context.clip(pathOf(spaces.filter((space) => space.frames.some(isLit))));
  paint();
  context.restore();
}

function pathOf(boxes, inset = 0) {
  const path = new Path2D();
  for (const { x, y, w, h } of boxes.map(onSheet)) {
    const [left, top, right, bottom] = [x, y, x + w, y + h].map(Math.round);
    path.rect(left + inset, top + inset, right - left - 2 * inset, bottom - top - 2 * inset);
  }
  return path;
}

bindCheckbox(byId("outlines"), "outlines");

observe(
  () => [state.atlas.sheets[state.sheet]],
  ({ name, page, bitmap }) => {
    const frames = [...state.atlas.frames.values()].filter((frame) => frame.image === page);
    spaces = spacesOf(frames);
    hoverOver(null);
    byId("sheet-title").replaceChildren(name, faint(` ${bitmap.width} × ${bitmap.height}`));
  },
);
observe(() => [state.sheet], sheetCamera.reset);
observe(() => [state.atlas, state.tab, state.outlines, state.spotlit], sheetCamera.redraw);

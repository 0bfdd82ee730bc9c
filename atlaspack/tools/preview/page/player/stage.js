// The player's canvas. pointing.js has what the pointer does on it.
import { drawnBox, facingsOf, trimmedBox, unionOf } from "../common/atlas.js";
import { newCamera } from "../common/camera.js";
import { byId, isolated } from "../common/dom.js";
import { drawFrame } from "../common/drawing.js";
import { caption, crosshair, innerOutline, outline, polygon, tintedBox } from "../common/overlays.js";
import { isPainted } from "../editor/edits.js";
import { ANCHOR, fieldName, isBox, isPoint } from "../editor/fields.js";
import { colorOf, marksIn, shownMark, toSource } from "../editor/marks.js";
import { observe, state } from "../shell/state.js";
import { pieceColor } from "./pieces.js";
import { following } from "./playing.js";

const STAGE_MARGIN = 20;
const CAPTION_ROOM = 30;

let extents = null; // the bounds of every frame that may play, around the anchor, so the view holds still
let isNewChoice = false;
let cells = []; // each sprite, and where it was drawn

export const stageCamera = newCamera(byId("stage"), byId("stage-zoom"), { draw: drawStage });
export const stageCells = () => cells;

function measureExtents(atlas, chosen) {
  const reached = new Set(facingsOf(atlas, chosen));
  for (const sequence of reached) reached.add(following(sequence) ?? sequence);
  const frames = [...new Set([...reached].flatMap((sequence) => sequence.frames))];
  const around = (boxesOf) =>
    unionOf(
      frames.flatMap((f) =>
        boxesOf(f).map((box) => ({ ...box, x: box.x - f.anchor.x, y: box.y - f.anchor.y })),
      ),
    );
  const marks = (frame) => [frame.anchor, ...frame.points.values(), ...frame.boxes.values()];
  return {
    whole: around((frame) => [{ x: 0, y: 0, ...frame.size }, ...marks(frame)]),
    tight: around((frame) => [trimmedBox(frame), ...marks(frame)]),
  };
}

/** Whether a pan or zoom that suited the last animation leaves most of this one off the stage. */
function isOutOfView({ width, height }) {
  const cell = cells.find(({ sprite }) => sprite === state.sprite);
  const { x, y, w, h } = onStage(cell, unionOf(cell.sprite.sequence.frames.map(trimmedBox)));
  const share = (start, length, room) =>
    (Math.min(start + length, room) - Math.max(start, 0)) / Math.min(length, room);
  return share(x, w, width) < 0.5 || share(y, h, height) < 0.5;
}

function drawStage(context) {
  if (!extents) return;
  const isGrid = state.sideBySide && state.others.length > 0;
  const everyone = new Map([state.sprite, ...state.others].map((sprite) => [sprite.sequence, sprite]));
  const sprites = isGrid
    ? facingsOf(state.atlas, state.sprite.sequence).map((s) => everyone.get(s))
    : [state.sprite];
  cells = layOutCells(
    sprites.filter(Boolean),
    context.canvas,
    isGrid ? extents.tight : extents.whole,
    isGrid,
  );
  const isLost = isNewChoice && !stageCamera.isFitted && isOutOfView(context.canvas);
  isNewChoice = false;
  if (isLost) return stageCamera.reset();
  for (const cell of cells) drawPicture(context, cell, isGrid);
  for (const cell of cells) drawMarks(context, cell, isGrid);
  drawEvents(context, state.sprite);
}

function layOutCells(sprites, { width, height }, box, isGrid) {
  const gap = {
    x: STAGE_MARGIN * devicePixelRatio,
    y: (isGrid ? CAPTION_ROOM + 8 : STAGE_MARGIN) * devicePixelRatio,
  };
  const grids = sprites.map((_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(sprites.length / (index + 1))];
    const room = Math.min(
      (width - gap.x * (columns + 1)) / columns / box.w,
      (height - gap.y * (rows + 1)) / rows / box.h,
    );
    // A full last row looks better than a slightly larger picture.
    return { columns, rows, room, merit: room * (sprites.length % columns ? 0.75 : 1) };
  });
  const { columns, rows, room } = grids.reduce((best, grid) => (grid.merit > best.merit ? grid : best));
  stageCamera.fit(Math.max(room, 0.001));
  const { zoom, pan } = stageCamera;
  return sprites.map((sprite, index) => {
    const middle = {
      x: width / 2 + pan.x + ((index % columns) - (columns - 1) / 2) * (box.w * zoom + gap.x),
      y: height / 2 + pan.y + (Math.floor(index / columns) - (rows - 1) / 2) * (box.h * zoom + gap.y),
    };
    // A paused picture stays where it is when its anchor is moved; a playing one shows the effect.
    const steady = state.isPlaying ? 0 : sprite.frameNumber;
    const [built, placed] = [
      sprite.sequence.frames[steady].anchor,
      shownMark(sprite.sequence, ANCHOR, steady),
    ];
    const origin = {
      x: middle.x + (placed.x - built.x - box.x - box.w / 2) * zoom,
      y: middle.y + (placed.y - built.y - box.y - box.h / 2) * zoom,
    };
    const foot = { x: middle.x, y: middle.y + (box.h * zoom) / 2 + (CAPTION_ROOM / 2) * devicePixelRatio };
    return { sprite, middle, origin, foot };
  });
}

function cornerOf({ sprite, origin }, number = sprite.frameNumber) {
  const anchor = shownMark(sprite.sequence, ANCHOR, number);
  const { zoom } = stageCamera;
  return { x: Math.round(origin.x - anchor.x * zoom), y: Math.round(origin.y - anchor.y * zoom) };
}

export function onStage(cell, { x, y, w = 0, h = 0 }) {
  const [corner, { zoom }] = [cornerOf(cell), stageCamera];
  return { x: corner.x + x * zoom, y: corner.y + y * zoom, w: w * zoom, h: h * zoom };
}

function drawPicture(context, cell, isGrid) {
  const { sequence, frameNumber: number } = cell.sprite;
  const frame = cell.sprite.frame;
  if (state.showFrame && !isGrid) outline(context, onStage(cell, { x: 0, y: 0, ...frame.size }), "#8088999a");
  for (const shown of [...(state.showOnion ? neighboursOf(sequence, number) : []), number]) {
    const { x, y } = cornerOf(cell, shown);
    context.globalAlpha = shown === number ? 1 : 0.3;
    drawFrame(context, sequence.frames[shown], x, y, stageCamera.zoom, state.encoding);
  }
}

function neighboursOf({ frames, next, animation }, number) {
  const near = [number - 1, number + 1].map((n) =>
    next === animation ? (n + frames.length) % frames.length : n,
  );
  return [...new Set(near)].filter((n) => n !== number && frames[n]);
}

/** Those that are shown, with the one being edited on top. */
export function marksOn({ sequence, frameNumber }) {
  const isShown = (field) =>
    isBox(field) ? state.showBoxes : isPoint(field) ? state.showPoints : state.showAnchor;
  const fields = marksIn(sequence.set).filter((field) => field !== state.tool && isShown(field));
  return [...fields, ...(state.tool === null ? [] : [state.tool])]
    .map((field) => ({ field, mark: shownMark(sequence, field, frameNumber) }))
    .filter(({ mark }) => mark);
}

function drawEvents(context, { sequence, frameNumber }) {
  sequence.events[frameNumber].forEach((name, n) => {
    const at = { x: 10 * devicePixelRatio, y: context.canvas.height - (19 + 22 * n) * devicePixelRatio };
    caption(context, `◆ ${isolated(name)}`, at, "#bac8ff");
  });
}

function drawMarks(context, cell, isGrid) {
  const { sequence, frameNumber: number } = cell.sprite;
  const frame = cell.sprite.frame;
  drawPieceOutlines(context, cell, frame.pieces);
  if (state.showTrim) outline(context, onStage(cell, trimmedBox(frame)), "#f59f00");
  if (state.showSlices && frame.nineSlice) {
    const [{ left, top, right, bottom }, { w, h }] = [frame.nineSlice, frame.size];
    outline(context, onStage(cell, { x: left, y: 0, w: w - left - right, h }), "#2fd673", 4);
    outline(context, onStage(cell, { x: 0, y: top, w, h: h - top - bottom }), "#2fd673", 4);
  }
  if (state.showOutline && frame.outline.length) {
    polygon(
      context,
      frame.outline.map((corner) => onStage(cell, corner)),
      "#b197fc",
    );
  }
  const marks = marksOn(cell.sprite).map(({ field, mark }) => {
    return { field, at: onStage(cell, mark), color: colorOf(field, sequence.set) };
  });
  for (const { field, at, color } of marks) {
    const isEditable = field === state.tool && !state.isPlaying && !isPainted(sequence, field, number);
    if (isBox(field)) tintedBox(context, at, color, isEditable);
  }
  // The names go before the crosses, so that none covers another point's cross.
  for (const { field, at, color } of isGrid ? [] : marks) {
    const place = isBox(field) ? { x: at.x, y: at.y - 14 * devicePixelRatio } : beside(at, -1);
    if (field !== ANCHOR) caption(context, isolated(fieldName(field)), place, color);
  }
  for (const { field, at, color } of marks) {
    if (!isBox(field)) crosshair(context, at, color, (field === ANCHOR ? 9 : 6) - (isGrid ? 2 : 0));
  }
  if (isGrid)
    caption(
      context,
      sequence.orientation,
      cell.foot,
      cell.sprite === state.sprite ? "#ffd43b" : "#fff",
      true,
    );
}

function drawPieceOutlines(context, cell, pieces) {
  const boxOf = (piece) => onStage(cell, drawnBox(piece));
  if (state.showPieces && pieces.length > 1) {
    for (const piece of pieces) innerOutline(context, boxOf(piece), pieceColor(piece));
  }
  if (pieces.includes(state.pointedPiece)) innerOutline(context, boxOf(state.pointedPiece), "#ff4d6d", 3);
}

export function beside({ x, y }, way) {
  return { x: x + 9 * devicePixelRatio, y: y + way * 17 * devicePixelRatio };
}

export function cellAt({ x, y }) {
  const distance = ({ middle }) => Math.hypot(middle.x - x, middle.y - y);
  return cells.reduce((nearest, cell) => (distance(cell) < distance(nearest) ? cell : nearest));
}

export function sourceAt(cell, at) {
  const [corner, { zoom }] = [cornerOf(cell), stageCamera];
  return toSource(cell.sprite.sequence, cell.sprite.frameNumber, {
    x: (at.x - corner.x) / zoom,
    y: (at.y - corner.y) / zoom,
  });
}

observe(
  () => [state.atlas, state.chosen],
  (atlas, chosen) => (extents = measureExtents(atlas, chosen)),
);
observe(
  () => [state.chosen.set, state.chosen.animation],
  () => (isNewChoice = true),
);
observe(
  () => [
    ...[state.chosen, state.sprite, state.sprite.sequence, state.sprite.frameNumber, state.isPlaying],
    state.sideBySide && state.others.map((other) => other.frameNumber).join(),
    ...[
      state.showAnchor,
      state.showPoints,
      state.showBoxes,
      state.showOutline,
      state.showFrame,
      state.showTrim,
      state.showSlices,
      state.showOnion,
      state.showPieces,
    ],
    ...[state.tool, state.edition, state.tab, state.encoding, state.pointedPiece],
  ],
  stageCamera.redraw,
);

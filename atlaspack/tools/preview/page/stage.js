// The player's canvas.
import { drawFrame, drawnBox, facingsOf, trimmedBox, unionOf } from "./atlas.js";
import { newCamera } from "./camera.js";
import { byId } from "./dom.js";
import { ANCHOR, colorOf, fromSource, place, pointNames, shownSpot, toSource } from "./marks.js";
import { caption, crosshair, innerOutline, outline } from "./overlays.js";
import { pieceColor } from "./pieces.js";
import { following, stepBy, switchTo, togglePlaying } from "./playing.js";
import { frameOf } from "./sprite.js";
import { observe, state } from "./state.js";

const STAGE_MARGIN = 20;
const CAPTION_ROOM = 30;

let extents = null; // the bounds of every frame that may play, around the anchor, so the view holds still
let namesInSet = [];
let cells = []; // each sprite, and where it was drawn
let pointer = null;

export const stageCamera = newCamera(byId("stage"), byId("stage-zoom"), {
  draw: drawStage,
  hover(at) {
    pointer = at;
    if (state.tool !== null) stageCamera.redraw();
  },
  click(at) {
    const cell = cellAt(at);
    const { sequence, number } = cell.sprite;
    const spot = aimedSpot(cell, at);
    if (cell.sprite !== state.sprite) switchTo(sequence.set, sequence.orientation);
    if (state.tool === null) return;
    if (state.isPlaying) return togglePlaying();
    place(sequence, state.tool, spot, number);
    if (state.stepsOn) stepBy(1);
  },
});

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
  return {
    whole: around((frame) => [{ x: 0, y: 0, ...frame.size }, frame.anchor, ...frame.points.values()]),
    tight: around((frame) => [trimmedBox(frame), frame.anchor, ...frame.points.values()]),
  };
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
  for (const cell of cells) drawPicture(context, cell, isGrid);
  for (const cell of cells) drawMarks(context, cell, isGrid);
  if (pointer && state.tool !== null && !state.isPlaying) drawAim(context, cellAt(pointer));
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
    const steady = state.isPlaying ? 0 : sprite.number;
    const [built, placed] = [
      sprite.sequence.frames[steady].anchor,
      shownSpot(sprite.sequence, steady, ANCHOR),
    ];
    const origin = {
      x: middle.x + (placed.x - built.x - box.x - box.w / 2) * zoom,
      y: middle.y + (placed.y - built.y - box.y - box.h / 2) * zoom,
    };
    const foot = { x: middle.x, y: middle.y + (box.h * zoom) / 2 + (CAPTION_ROOM / 2) * devicePixelRatio };
    return { sprite, middle, origin, foot };
  });
}

function cornerOf({ sprite, origin }, number = sprite.number) {
  const anchor = shownSpot(sprite.sequence, number, ANCHOR);
  const { zoom } = stageCamera;
  return { x: Math.round(origin.x - anchor.x * zoom), y: Math.round(origin.y - anchor.y * zoom) };
}

function onStage(cell, { x, y, w = 0, h = 0 }) {
  const [corner, { zoom }] = [cornerOf(cell), stageCamera];
  return { x: corner.x + x * zoom, y: corner.y + y * zoom, w: w * zoom, h: h * zoom };
}

function drawPicture(context, cell, isGrid) {
  const { sequence, number } = cell.sprite;
  const frame = frameOf(cell.sprite);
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

function drawMarks(context, cell, isGrid) {
  const { sequence, number } = cell.sprite;
  const frame = frameOf(cell.sprite);
  drawPieceOutlines(context, cell, frame.pieces);
  if (state.showTrim) outline(context, onStage(cell, trimmedBox(frame)), "#f59f00");
  if (state.showSlices && frame.nine_slice) {
    const [{ left, top, right, bottom }, { w, h }] = [frame.nine_slice, frame.size];
    outline(context, onStage(cell, { x: left, y: 0, w: w - left - right, h }), "#2fd673", 4);
    outline(context, onStage(cell, { x: 0, y: top, w, h: h - top - bottom }), "#2fd673", 4);
  }
  const marks = [ANCHOR, ...namesInSet]
    .filter((mark) => mark === state.tool || (mark === ANCHOR ? state.showAnchor : state.showPoints))
    .map((mark) => ({ mark, spot: shownSpot(sequence, number, mark), color: colorOf(mark, namesInSet) }))
    .filter(({ spot }) => spot);
  // The names go first, so that none covers another point's cross.
  for (const { mark, spot, color } of isGrid ? [] : marks) {
    if (mark !== ANCHOR) caption(context, mark, beside(onStage(cell, spot), -1), color);
  }
  for (const { mark, spot, color } of marks) {
    crosshair(context, onStage(cell, spot), color, (mark === ANCHOR ? 9 : 6) - (isGrid ? 2 : 0));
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

function drawAim(context, cell) {
  const spot = aimedSpot(cell, pointer);
  const at = onStage(cell, fromSource(cell.sprite.sequence, cell.sprite.number, spot));
  crosshair(context, at, "#fff", 3);
  caption(context, spot.join(", "), beside(at, 1), "#fff");
}

function beside({ x, y }, way) {
  return { x: x + 9 * devicePixelRatio, y: y + way * 17 * devicePixelRatio };
}

function cellAt({ x, y }) {
  const distance = ({ middle }) => Math.hypot(middle.x - x, middle.y - y);
  return cells.reduce((nearest, cell) => (distance(cell) < distance(nearest) ? cell : nearest));
}

function aimedSpot(cell, at) {
  const [corner, { zoom }] = [cornerOf(cell), stageCamera];
  return toSource(cell.sprite.sequence, cell.sprite.number, {
    x: (at.x - corner.x) / zoom,
    y: (at.y - corner.y) / zoom,
  });
}

observe(
  () => [state.atlas, state.chosen],
  (atlas, chosen) => (extents = measureExtents(atlas, chosen)),
);
observe(
  () => [state.sprite.sequence.set, state.atlas, state.edition],
  (set) => (namesInSet = pointNames(set)),
);
observe(
  () => [state.tool !== null],
  (isAiming) => byId("stage").classList.toggle("aiming", isAiming),
);
observe(
  () => [
    ...[state.chosen, state.sprite, state.sprite.sequence, state.sprite.number, state.isPlaying],
    state.sideBySide && state.others.map((other) => other.number).join(),
    ...[
      state.showAnchor,
      state.showPoints,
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

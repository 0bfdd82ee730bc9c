// The view of one atlas page, which shows where each frame is.
import { labelOf } from "../common/atlas.js";
import { newCamera } from "../common/camera.js";
import { byId, element, faint } from "../common/dom.js";
import { encodingOf } from "../common/images.js";
import { outline } from "../common/overlays.js";
import { placeText } from "../player/inspector.js";
import { start } from "../player/playing.js";
import { choosePage } from "../shell/selection.js";
import { bindCheckbox, observe, state, update } from "../shell/state.js";
import { areaOf, framesIn, setsIn } from "./spaces.js";

const MOST_NAMES = 6;

let spaces = []; // of the page that is shown
let pageCorner = { x: 0, y: 0 };

export const pageCamera = newCamera(byId("page"), byId("page-zoom"), {
  draw: drawPage,
  hover: (at) => update({ inspected: at && pieceAt(at), isPointing: true }),
  click(at) {
    update({ inspected: pieceAt(at), isPointing: true });
    playInspected();
  },
});

const firstUse = ({ frame, space }) => [frame, ...framesIn([space])].flatMap((each) => each.uses)[0];

export function playInspected() {
  const use = state.inspected && firstUse(state.inspected);
  if (use) start(use.sequence, { tab: "player", isPlaying: true, tool: null, inspected: null }, use.number);
}

export function inspectAlong(way) {
  const at = spaces.indexOf(state.inspected?.space);
  const [inspected] = spaces.at((at < 0 ? Math.min(way, 0) : at + way) % spaces.length).pieces;
  update({ inspected, isPointing: false });
  byId("page").focus();
}

export function showOnPage(piece) {
  const changes = { tab: "pages", spotlit: null, pointedPiece: null, inspected: piece, isPointing: false };
  choosePage(piece.frame.page, changes);
  byId("page").focus();
}

function panTo(space) {
  const [{ x, y, w, h }, { width, height }, { pan }] = [onPage(space), byId("page"), pageCamera];
  if (x >= 0 && y >= 0 && x + w <= width && y + h <= height) return;
  pageCamera.pan = { x: pan.x + (width - w) / 2 - x, y: pan.y + (height - h) / 2 - y };
  pageCamera.redraw();
}

/** Where spaces overlap, the smallest is taken, since it is the hardest to point at. */
function pieceAt(at) {
  const [x, y] = [(at.x - pageCorner.x) / pageCamera.zoom, (at.y - pageCorner.y) / pageCamera.zoom];
  const found = spaces.filter((s) => x >= s.x && x < s.x + s.w && y >= s.y && y < s.y + s.h);
  return found.sort((one, other) => areaOf(one) - areaOf(other))[0]?.pieces[0] ?? null;
}

function onPage({ x, y, w, h }) {
  const { zoom } = pageCamera;
  return { x: pageCorner.x + x * zoom, y: pageCorner.y + y * zoom, w: w * zoom, h: h * zoom };
}

/** A piece stands for its space. */
function showInspected(piece) {
  byId("page").classList.toggle("pointing", Boolean(piece));
  byId("tip").hidden = byId("highlights").hidden = !piece;
  if (!piece) return;
  fillTip(piece);
  if (!state.isPointing && state.tab === "pages") panTo(piece.space);
  moveTip(piece);
}

function fillTip(piece) {
  const { frame, space } = piece;
  const [use, sameFrames, count] = [firstUse(piece), framesIn([space]), frame.pieces.length];
  const others = space.pieces.filter((other) => other.frame !== frame);
  const inPart = framesIn(space.overlapping).filter((other) => !sameFrames.includes(other));
  const which = count > 1 ? `Piece ${frame.pieces.indexOf(piece) + 1} of ${count}: ` : "";
  const lines = [
    element("b", {}, frame.name),
    faint(which + placeText(piece)),
    ...firstFew([...new Set(others.map((p) => `also ${p.frame.name}${p.flipped ? " (flipped)" : ""}`))]),
    ...(inPart.length ? [faint("It overlaps pieces of:")] : []),
    ...firstFew(inPart.map((other) => other.name)),
    faint(use ? `Click to play ${labelOf(use.sequence)}` : "No animation plays it"),
  ];
  byId("tip").replaceChildren(...lines.map((line) => element("p", {}, line)));
}

function firstFew(lines) {
  const more = lines.length - MOST_NAMES;
  return more > 0 ? [...lines.slice(0, MOST_NAMES), `and ${more} more`] : lines;
}

function cssBoxOf(space) {
  const { x, y, w, h } = onPage(space);
  return [x, y, w, h].map((length) => length / devicePixelRatio);
}

function highlight(space, className) {
  const [left, top, width, height] = cssBoxOf(space);
  const style = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  return element("div", { className, style });
}

/** The highlights are not part of the canvas, since a large page is slow to draw again. */
function moveTip(piece) {
  const [tip, canvas] = [byId("tip"), byId("page")];
  const siblings = piece.frame.pieces.filter((other) => other !== piece);
  byId("highlights").replaceChildren(
    highlight(piece.space, ""),
    ...siblings.map((other) => highlight(other.space, "sibling")),
  );
  const [left, top, , height] = cssBoxOf(piece.space);
  const bottom = top + height;
  const fitsBelow = bottom + tip.offsetHeight + 12 < canvas.clientHeight;
  tip.style.left = `${Math.max(6, Math.min(left, canvas.clientWidth - tip.offsetWidth - 6))}px`;
  tip.style.top = `${Math.max(6, fitsBelow ? bottom + 6 : top - tip.offsetHeight - 6)}px`;
}

function drawPage(context) {
  if (!state.atlas) return;
  const { bitmap } = encodingOf(state.atlas.pageImages[state.imageNumber], state.encoding);
  const { width, height } = context.canvas;
  const margin = 32 * devicePixelRatio;
  pageCamera.fit(
    Math.max(0.001, Math.min((width - margin) / bitmap.width, (height - margin) / bitmap.height)),
  );
  const { zoom, pan } = pageCamera;
  pageCorner = {
    x: Math.round((width - bitmap.width * zoom) / 2 + pan.x),
    y: Math.round((height - bitmap.height * zoom) / 2 + pan.y),
  };
  const whole = onPage({ x: 0, y: 0, w: bitmap.width, h: bitmap.height });
  Object.assign(context, { imageSmoothingEnabled: zoom < 1, imageSmoothingQuality: "medium" });
  const paint = () => context.drawImage(bitmap, whole.x, whole.y, whole.w, whole.h);
  if (state.spotlit === null) paint();
  else paintSpotlit(context, paint);
  outline(context, whole, "#808899");
  if (state.outlines) {
    context.strokeStyle = "#4c8dff";
    context.stroke(pathOf(spaces, 0.5));
  }
  if (state.inspected) moveTip(state.inspected);
}

function paintSpotlit(context, paint) {
  context.save();
  context.globalAlpha = 0.12;
  paint();
  context.globalAlpha = 1;
  context.clip(pathOf(spaces.filter((space) => setsIn(space).has(state.spotlit))));
  paint();
  context.restore();
}

function pathOf(boxes, inset = 0) {
  const path = new Path2D();
  for (const { x, y, w, h } of boxes.map(onPage)) {
    const [left, top, right, bottom] = [x, y, x + w, y + h].map(Math.round);
    path.rect(left + inset, top + inset, right - left - 2 * inset, bottom - top - 2 * inset);
  }
  return path;
}

bindCheckbox(byId("outlines"), "outlines");

observe(
  () => [state.atlas.pageImages[state.imageNumber]],
  ({ page }) => (spaces = state.atlas.spaces[page]),
);
observe(
  () => [state.atlas.pageImages[state.imageNumber], state.encoding],
  (image, label) => {
    const { w, h } = state.atlas.pages[image.page];
    byId("page-title").replaceChildren(encodingOf(image, label).file, faint(` ${w} × ${h}`));
  },
);
observe(() => [state.imageNumber], pageCamera.reset);
observe(() => [state.atlas, state.tab, state.outlines, state.spotlit, state.encoding], pageCamera.redraw);
observe(() => [state.inspected], showInspected);

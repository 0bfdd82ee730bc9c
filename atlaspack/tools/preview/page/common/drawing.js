// Draws frames from the pages.
import { drawnBox, trimmedBox } from "./atlas.js";
import { encodingOf } from "./images.js";

/** Draws the frame with its untrimmed top-left corner at x, y. With no label, it uses the page's own file. */
export function drawFrame(context, frame, x, y, zoom, label = null) {
  const { bitmap } = encodingOf(frame.pageImage, label);
  context.save();
  context.imageSmoothingEnabled = zoom < 1;
  context.imageSmoothingQuality = "high";
  context.translate(Math.round(x), Math.round(y));
  context.scale(zoom, zoom);
  if (zoom < 1 && frame.pieces.length > 1) drawJoined(context, frame, bitmap);
  else for (const piece of frame.pieces) drawPiece(context, piece, bitmap);
  context.restore();
}

/** A canvas fades an edge that falls between pixels, so pieces that are shrunk one by one show seams. */
function drawJoined(context, frame, bitmap) {
  const { x, y, w, h } = trimmedBox(frame);
  const canvas = Object.assign(document.createElement("canvas"), { width: w, height: h });
  const joined = canvas.getContext("2d", { willReadFrequently: true });
  joined.imageSmoothingEnabled = false;
  joined.translate(-x, -y);
  for (const piece of frame.pieces) drawPiece(joined, piece, bitmap);
  context.drawImage(canvas, x, y);
}

function drawPiece(context, piece, bitmap) {
  const [box, { x, y, w, h }] = [drawnBox(piece), piece.rectangle];
  context.save();
  context.translate(box.x, box.y);
  if (piece.flipped) context.transform(-1, 0, 0, 1, box.w, 0);
  if (piece.rotated) context.transform(0, -1, 1, 0, 0, box.h);
  context.drawImage(bitmap, x, y, w, h, 0, 0, w, h);
  context.restore();
}

/** A square canvas that shows this box of the frame. */
export function thumbnail(frame, side, box = trimmedBox(frame)) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = Math.round(side * devicePixelRatio);
  const room = canvas.width / Math.max(box.w, box.h);
  const zoom = room > 1 ? Math.floor(room) : room;
  const corner = (start, length) => canvas.width / 2 - (start + length / 2) * zoom;
  // Draw in software. The graphics card would copy the whole page for each thumbnail.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  drawFrame(context, frame, corner(box.x, box.w), corner(box.y, box.h), zoom);
  return canvas;
}

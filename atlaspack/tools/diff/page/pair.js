// Plays one animation before and after, at one zoom and with their anchors in the same place.
import { drawnBox, indexAtlas, unionOf } from "../../preview/page/common/atlas.js";
import { byId, element, faint, isolated, rounded, setPressed } from "../../preview/page/common/dom.js";
import { drawFrame } from "../../preview/page/common/drawing.js";
import { closeImages, decodeImages } from "../../preview/page/common/images.js";
import { caption, crosshair, outline, polygon, tintedBox } from "../../preview/page/common/overlays.js";
import { advance, newSprite } from "../../preview/page/common/sprite.js";

const MARGIN = 16;
const LARGEST_ZOOM = 8;

export function newPair(card, { sides: natives, repainted }, urls, pause) {
  const sides = natives.map((native) => native && newSide(native, urls));
  const present = sides.filter(Boolean);
  const extent = extentOf(present.flatMap(({ sprite }) => sprite.sequence.frames));
  const differences = new Map(); // by the number of the step
  const goTo = (number) => {
    pause();
    for (const { sprite } of present) sprite.seek(Math.min(number, sprite.sequence.frames.length - 1));
  };
  const figures = ["Before", "After"].map((title, index) => {
    if (!sides[index]) return element("figure", {}, faint(index ? "Removed" : "Not there before"));
    const { sprite, canvas, label, steps } = Object.assign(sides[index], { title });
    sprite.sequence.frames.forEach((_, number) => {
      const className = index && repainted.includes(number) ? "repainted" : "";
      steps.append(element("button", { className, onclick: () => goTo(number) }, number + 1));
    });
    return element("figure", {}, label, canvas, steps);
  });
  card.replaceChildren(card.firstChild, ...figures);

  let isReady = false;
  const pageImages = present.flatMap((side) => side.pageImages);
  const decoded = decodeImages(pageImages).then(() => (isReady = true));

  function differenceAt(number) {
    const [old, now] = sides.map((side) => side?.sprite.sequence.frames);
    if (!repainted.includes(number) || old.length !== now.length) return null;
    if (!differences.has(number)) differences.set(number, differenceOf(old[number], now[number]));
    return differences.get(number);
  }

  function show(elapsed) {
    const [hasMarks, hasDifference] = ["marks", "differences"].map((id) => byId(id).checked);
    for (const side of isReady ? present : []) {
      advance(side.sprite, elapsed, false);
      const number = side.sprite.frameNumber;
      const view = [number, hasMarks, hasDifference, side.canvas.clientWidth, devicePixelRatio].join();
      if (view !== side.view) drawSide(side, extent, hasMarks, hasDifference && differenceAt(number));
      side.view = view;
    }
  }

  function close() {
    for (const { canvas } of present) canvas.width = 0;
    decoded.then(() => closeImages(pageImages));
  }
  return { show, close };
}

function newSide(native, urls) {
  const pages = native.images.map(({ file }, page) => ({ page, encodings: [{ url: urls[file] }] }));
  const { sequences, pageImages } = indexAtlas({ native, pageImages: pages });
  const [canvas, label, steps] = [element("canvas"), faint("\xa0"), element("div", { className: "steps" })];
  return { sprite: newSprite(sequences[0]), pageImages, canvas, label, steps };
}

/** All that any frame shows, measured from its anchor. */
function extentOf(frames) {
  const boxesOf = ({ pieces, anchor, points, boxes }) =>
    [drawnBox(pieces[0]), ...(anchor.x || anchor.y ? [anchor] : []), ...points.values(), ...boxes.values()]
      .map((box) => ({ ...box, x: box.x - anchor.x, y: box.y - anchor.y }));
  return unionOf(frames.flatMap(boxesOf));
}

function drawSide({ sprite, title, canvas, label, steps }, extent, hasMarks, difference) {
  const { frame, frameNumber, sequence } = sprite;
  const events = sequence.events[frameNumber].map((name) => ` ◆ ${isolated(name)}`).join("");
  label.textContent = `${title}: ${rounded(sequence.durations[frameNumber])} ms${events}`;
  label.className = "faint clipped";
  [...steps.children].forEach((button, number) => setPressed(button, number === frameNumber));

  const unit = devicePixelRatio;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * unit));
  const context = Object.assign(canvas, { width, height }).getContext("2d");
  const room = Math.min((width - 2 * MARGIN * unit) / extent.w, (height - 2 * MARGIN * unit) / extent.h);
  const zoom = room < 1 ? room : Math.floor(Math.min(room, LARGEST_ZOOM * unit));
  const left = Math.round(width / 2 - (extent.x + extent.w / 2 + frame.anchor.x) * zoom);
  const top = Math.round(height / 2 - (extent.y + extent.h / 2 + frame.anchor.y) * zoom);
  const placed = ({ x, y, w, h }) => ({ x: left + x * zoom, y: top + y * zoom, w: w * zoom, h: h * zoom });
  drawFrame(context, frame, left, top, zoom);
  if (difference) outline(context, placed(difference), "#f59f00");
  if (!hasMarks) return;
  if (frame.outline.length) polygon(context, frame.outline.map(placed), "#b197fc");
  for (const [name, mark] of [...frame.boxes, ...frame.points]) {
    const [at, color] = [placed(mark), "w" in mark ? "#38d9a9" : "#22d3ee"];
    if ("w" in mark) tintedBox(context, at, color, false);
    caption(context, isolated(name), { x: at.x, y: at.y - 14 * unit }, color);
    if (!("w" in mark)) crosshair(context, at, color, 6);
  }
  if (frame.anchor.x || frame.anchor.y) crosshair(context, placed(frame.anchor), "#ff4d6d", 9);
}

/** The box around the pixels that differ, or null. */
function differenceOf(...frames) {
  const { x, y, w, h } = unionOf(frames.map(({ pieces }) => drawnBox(pieces[0])));
  const [old, now] = frames.map((frame) => {
    const context = new OffscreenCanvas(w, h).getContext("2d");
    drawFrame(context, frame, -x, -y, 1);
    return new Uint32Array(context.getImageData(0, 0, w, h).data.buffer);
  });
  let box = null;
  old.forEach((pixel, n) => {
    if (pixel === now[n]) return;
    const at = { x: x + (n % w), y: y + Math.floor(n / w), w: 1, h: 1 };
    box = unionOf([box ?? at, at]);
  });
  return box;
}

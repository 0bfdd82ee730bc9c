// The lines and labels over a picture. A dark edge or a mid tone keeps them visible on any background.

const HANDLES = [0, 0.5, 1]
  .flatMap((x) => [0, 0.5, 1].map((y) => [x, y]))
  .filter(([x, y]) => x !== 0.5 || y !== 0.5);

const lineWidth = () => Math.max(1, Math.round(devicePixelRatio));

export function outline(context, { x, y, w, h }, color, dash = 0) {
  const width = lineWidth();
  context.save();
  Object.assign(context, { strokeStyle: color, lineWidth: width });
  context.setLineDash(dash ? [dash * width] : []);
  context.strokeRect(
    Math.round(x) - width / 2,
    Math.round(y) - width / 2,
    Math.round(w) + width,
    Math.round(h) + width,
  );
  context.restore();
}

/** Inside the box, so that each of two boxes that touch keeps its own colour. */
export function innerOutline(context, { x, y, w, h }, color, thickness = 1) {
  const width = lineWidth();
  for (let inset = width; inset <= thickness * width; inset += width) {
    outline(context, { x: x + inset, y: y + inset, w: w - 2 * inset, h: h - 2 * inset }, color);
  }
}

/** A game's box: tinted, and with handles while it is being edited. */
export function tintedBox(context, box, color, hasHandles) {
  context.fillStyle = color + (hasHandles ? "40" : "22");
  context.fillRect(...[box.x, box.y, box.w, box.h].map(Math.round));
  outline(context, box, "#0008");
  innerOutline(context, box, color, hasHandles ? 2 : 1);
  const unit = lineWidth();
  for (const [across, down] of hasHandles ? HANDLES : []) {
    const [x, y] = [Math.round(box.x + across * box.w), Math.round(box.y + down * box.h)];
    if (across % 1 ? box.w < 24 * unit : down % 1 && box.h < 24 * unit) continue;
    context.fillStyle = "#000b";
    context.fillRect(x - 4 * unit, y - 4 * unit, 8 * unit, 8 * unit);
    context.fillStyle = "#fff";
    context.fillRect(x - 3 * unit, y - 3 * unit, 6 * unit, 6 * unit);
  }
}

export function polygon(context, corners, color) {
  context.save();
  context.beginPath();
  for (const { x, y } of corners) context.lineTo(x, y);
  context.closePath();
  Object.assign(context, { strokeStyle: color, lineWidth: 1.5 * devicePixelRatio, lineJoin: "round" });
  context.stroke();
  context.restore();
}

export function crosshair(context, { x, y }, color, arm) {
  const unit = lineWidth();
  for (const [fillStyle, thickness, length] of [
    ["#000b", 4, arm + 1],
    [color, 2, arm],
  ]) {
    const [across, along] = [thickness * unit, 2 * length * unit];
    context.fillStyle = fillStyle;
    context.fillRect(Math.round(x) - along / 2, Math.round(y) - across / 2, along, across);
    context.fillRect(Math.round(x) - across / 2, Math.round(y) - along / 2, across, along);
  }
}

/** Draws a label with its left end, or its middle, at x, y. */
export function caption(context, text, { x, y }, color, isCentered = false) {
  const unit = devicePixelRatio;
  Object.assign(context, { font: `600 ${11 * unit}px system-ui, sans-serif`, textBaseline: "middle" });
  const width = context.measureText(text).width + 10 * unit;
  const left = isCentered ? x - width / 2 : x;
  context.fillStyle = "#14161cd0";
  context.beginPath();
  context.roundRect(left, y - 9 * unit, width, 18 * unit, 4 * unit);
  context.fill();
  context.fillStyle = color;
  context.fillText(text, left + 5 * unit, y + unit / 2);
}

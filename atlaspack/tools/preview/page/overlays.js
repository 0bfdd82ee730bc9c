// The lines and labels over a picture. A dark edge or a mid tone keeps them visible on any background.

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

// What a drag on the stage does to a box. Positions are in source pixels, and snap to their corners.

const GRIP_PIXELS = 6;

export const snapped = (position) => position.map((value) => Math.round(value) + 0); // never -0

/**
 * The part of a box on the canvas that a position would take hold of, or null. Across and down, -1 is the
 * first edge, 1 the second, and 0 neither; so [0, 0] is the inside.
 */
export function gripAt(box, at) {
  const reach = GRIP_PIXELS * devicePixelRatio;
  const side = (position, start, length) => {
    const inner = Math.min(reach, length / 4); // a small box keeps an inside
    if (position < start - reach || position > start + length + reach) return null;
    return position <= start + inner ? -1 : position >= start + length - inner ? 1 : 0;
  };
  const grip = [side(at.x, box.x, box.w), side(at.y, box.y, box.h)];
  return grip.includes(null) ? null : grip;
}

export function cursorFor([across, down]) {
  if (across && down) return across === down ? "nwse-resize" : "nesw-resize";
  return across ? "ew-resize" : down ? "ns-resize" : "move";
}

function boxBetween([x, y], [otherX, otherY]) {
  const length = (one, other) => Math.abs(other - one) || 1;
  return [Math.min(x, otherX), Math.min(y, otherY), length(x, otherX), length(y, otherY)];
}

export const drawnBetween = (from, to) => boxBetween(snapped(from), snapped(to));

/** The box once its grip has been dragged from one position to another. */
export function draggedBox([x, y, w, h], grip, from, to) {
  const shift = snapped([to[0] - from[0], to[1] - from[1]]);
  if (!grip[0] && !grip[1]) return [x + shift[0], y + shift[1], w, h];
  const corner = (edge, position) =>
    position.map((value, axis) => (grip[axis] === edge ? Math.round(value + shift[axis]) : value));
  return boxBetween(corner(-1, [x, y]), corner(1, [x + w, y + h]));
}

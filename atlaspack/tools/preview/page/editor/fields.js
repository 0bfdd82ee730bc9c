// A field is something that a rule sets for each frame. It is named by the rule's key: "anchor", "duration",
// "points.tip", "boxes.hit" or "events.step". Its value on a frame is [x, y], milliseconds, [x, y, w, h],
// VISIBLE, or true for an event that fires; or null where the frame has none.
import { rounded } from "../common/dom.js";

export const ANCHOR = "anchor";
export const DURATION = "duration";
export const VISIBLE = "visible";

export const isPoint = (field) => field.startsWith("points.");
export const isBox = (field) => field.startsWith("boxes.");
export const isEvent = (field) => field.startsWith("events.");
export const fieldName = (field) => field.slice(field.indexOf(".") + 1);
export const keyPath = (field) => (field.includes(".") ? [field.split(".")[0], fieldName(field)] : [field]);

export function mirroredValue(value, width) {
  if (!Array.isArray(value)) return value;
  const [x, ...rest] = value;
  return [rounded(width - x - (value[2] ?? 0), 9), ...rest];
}

/** As far as an atlas tells, which holds four decimals. */
export function isSameValue(one, other) {
  const text = (value) =>
    `${[value].flat().map((part) => (Number.isFinite(part) ? rounded(part, 4) : part))}`;
  return text(one) === text(other);
}

// Number fields that take effect as they are typed in, so that no button can act on an older value.
import { byId, rounded } from "../common/dom.js";
import { cancelGesture } from "./edits.js";

let unfinished = null; // the field that is being typed in, while its text is not a valid number

/** `change(value, gesture)` gets each valid value. `refill` shows the true one after an invalid one. */
export function bindNumber(field, change, refill) {
  let gesture = {}; // all that is typed in one visit is undone together
  field.oninput = () => {
    unfinished = field.value !== "" && field.validity.valid ? null : field;
    // Deleting "15" passes through "1", which must not stay.
    if (unfinished) cancelGesture(gesture);
    else change(rounded(field.valueAsNumber, 4), gesture);
  };
  field.onblur = () => {
    [gesture, unfinished] = [{}, null];
    refill();
  };
  field.onkeydown = ({ key }) => {
    if (key === "Enter") byId("stage").focus({ preventScroll: true });
  };
}

/** Leaves text such as "1." alone while it means the same number, and "-" while it means none. */
export function fillNumber(field, value) {
  const wanted = value === undefined ? "" : rounded(value, 4);
  const isBeingTyped = field === document.activeElement && rounded(field.valueAsNumber, 4) === wanted;
  if (!isBeingTyped && field !== unfinished) field.value = wanted;
}

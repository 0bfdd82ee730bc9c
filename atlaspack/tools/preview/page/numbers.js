// Number fields that take effect as they are typed in, so that no button can act on an older value.
import { byId, rounded } from "./dom.js";

/** `change(value, gesture)` gets each valid value. `refill` shows the true one after an invalid one. */
export function bindNumber(field, change, refill) {
  let gesture = {}; // all that is typed in one visit is undone together
  field.oninput = () => {
    if (field.value !== "" && field.validity.valid) change(rounded(field.valueAsNumber, 4), gesture);
  };
  field.onblur = () => {
    gesture = {};
    refill();
  };
  field.onkeydown = ({ key }) => {
    if (key === "Enter") byId("stage").focus({ preventScroll: true });
  };
}

/** Leaves text such as "1." alone while it means the same number. */
export function fillNumber(field, value) {
  const wanted = value === undefined ? "" : rounded(value, 4);
  const isBeingTyped = field === document.activeElement && rounded(field.valueAsNumber, 4) === wanted;
  if (!isBeingTyped) field.value = wanted;
}

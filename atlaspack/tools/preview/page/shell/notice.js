// A message under the header, which stays until it is closed or replaced.
import { byId } from "../common/dom.js";

/** Null removes the message. */
export function showNotice(text, isError = false) {
  byId("notice").hidden = text === null;
  byId("notice").classList.toggle("error", isError);
  byId("notice").firstElementChild.textContent = text;
}

/** Removes this message, unless another has replaced it. */
export function withdrawNotice(text) {
  if (byId("notice").firstElementChild.textContent === text) showNotice(null);
}

byId("notice").lastElementChild.onclick = () => showNotice(null);

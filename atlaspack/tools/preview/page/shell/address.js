// The chosen animation is kept in the URL, so that it survives a reload and can be sent as a link.
import { DEFAULT, labelOf } from "../common/atlas.js";
import { nearestSequence, start } from "../player/playing.js";
import { showNotice } from "./notice.js";
import { observe, state } from "./state.js";

let ownToken = ""; // for a browser that refuses to store it

/** The URL that `watch --edit` prints has it. It is stored for reloads, and for the tabs of an earlier run. */
function takeToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  history.replaceState(null, "", location.pathname + location.search);
  try {
    localStorage.setItem("atlaspack-token", token);
  } catch {
    ownToken = token;
  }
}

export function savingToken() {
  try {
    return ownToken || (localStorage.getItem("atlaspack-token") ?? "");
  } catch {
    return "";
  }
}

export const addressedAtlas = () => new URLSearchParams(location.search).get("atlas");

/** Whether the animation in the URL is meant for this atlas. */
export const isAddressed = ({ name }) => (addressedAtlas() ?? name) === name;

/** The sequence that the URL names, or the nearest to it. The user is told if it is not the very one. */
export function addressedSequence(atlas) {
  if (location.hash.length < 2) return undefined;
  const {
    set = DEFAULT,
    animation,
    orientation,
  } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const first = atlas.sets.get(set)?.keys().next().value;
  const exact = nearestSequence(atlas, set, animation ?? first, orientation);
  if (exact && (orientation ?? exact.orientation) === exact.orientation) return exact;
  const asked = { set, animation: animation ?? DEFAULT, orientation: orientation ?? DEFAULT };
  const name = labelOf(asked) === DEFAULT ? location.hash : labelOf(asked);
  showNotice(`The address names “${name}”, which is not in this atlas. Another animation is shown.`);
  return exact ?? nearestSequence(atlas, set, first, orientation);
}

function writeAddress({ set, animation, orientation }) {
  if (!isAddressed(state.atlas)) return;
  try {
    history.replaceState(null, "", `#${new URLSearchParams({ set, animation, orientation })}`);
  } catch {
    // A sandboxed frame may not change its URL, and Safari limits how often.
  }
}

takeToken();
addEventListener("hashchange", () => {
  takeToken();
  if (!state.atlas || !isAddressed(state.atlas)) return;
  showNotice(null);
  const sequence = addressedSequence(state.atlas);
  if (sequence) start(sequence, { tab: "player" });
  writeAddress(state.chosen);
});
observe(() => [state.chosen], writeAddress);

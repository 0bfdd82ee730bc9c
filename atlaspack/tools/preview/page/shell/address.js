// The chosen animation and the view are kept in the URL, so that they survive a reload and can be sent as a link.
import { DEFAULT, labelOf } from "../common/atlas.js";
import { nearestSequence, start } from "../player/playing.js";
import { showNotice } from "./notice.js";
import { observe, state, update } from "./state.js";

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

const addressed = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** The state for the view that the URL names, as far as the atlas has what it names. */
export function addressedView(atlas) {
  const { view, page, highlight, frame, piece = 0, sheet } = addressed();
  if (view === "sheets") return { tab: view, sheet };
  if (view !== "pages") return { tab: "player" };
  const inspected = atlas.frames.get(frame)?.pieces[Number(piece)] ?? null;
  const named = atlas.pageImages.findIndex(({ name }) => name === page);
  const isRight = named >= 0 && (!inspected || atlas.pageImages[named].page === inspected.frame.page);
  const imageNumber = isRight ? named : (inspected?.frame.page ?? 0);
  const spotlit = atlas.sets.has(highlight) ? highlight : null;
  return { tab: "pages", imageNumber, spotlit, inspected, isPointing: false };
}

/** The sequence that the URL names, or the nearest to it. The user is told if it is not the very one. */
export function addressedSequence(atlas) {
  const { set = DEFAULT, animation, orientation, view } = addressed();
  if (location.hash.length < 2 || (view && !animation)) return undefined;
  const first = atlas.sets.get(set)?.keys().next().value;
  const exact = nearestSequence(atlas, set, animation ?? first, orientation);
  if (exact && (orientation ?? exact.orientation) === exact.orientation) return exact;
  const asked = { set, animation: animation ?? DEFAULT, orientation: orientation ?? DEFAULT };
  const name = labelOf(asked) === DEFAULT ? location.hash : labelOf(asked);
  showNotice(`The address names “${name}”, which is not in this atlas. Another animation is shown.`);
  return exact ?? nearestSequence(atlas, set, first, orientation);
}

function addressNow() {
  const { atlas, chosen, tab, imageNumber, spotlit, inspected, isPointing } = state;
  const parts = { set: chosen.set, animation: chosen.animation, orientation: chosen.orientation };
  if (tab === "sheets") Object.assign(parts, { view: tab }, state.sheet && { sheet: state.sheet });
  if (tab === "pages") {
    Object.assign(parts, { view: tab, page: atlas.pageImages[imageNumber].name });
    if (spotlit !== null) parts.highlight = spotlit;
    if (inspected && !isPointing) {
      Object.assign(parts, { frame: inspected.frame.name, piece: inspected.frame.pieces.indexOf(inspected) });
    }
  }
  return `#${new URLSearchParams(parts)}`;
}

function writeAddress() {
  if (!isAddressed(state.atlas)) return;
  try {
    history.replaceState(null, "", addressNow());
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
  if (sequence) start(sequence, addressedView(state.atlas));
  else if (addressed().view) update(addressedView(state.atlas));
  writeAddress();
});
observe(
  () => [
    state.chosen,
    state.tab,
    state.imageNumber,
    state.sheet,
    state.spotlit,
    state.isPointing ? null : state.inspected,
  ],
  writeAddress,
);

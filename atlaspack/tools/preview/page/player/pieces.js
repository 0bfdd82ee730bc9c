// The player's list of a split frame's pieces, with the frames that share each.
import { drawnBox } from "../common/atlas.js";
import { byId, clipped, element, faint } from "../common/dom.js";
import { showOnPage } from "../pages/page.js";
import { sharersOf } from "../pages/spaces.js";
import { observe, state, update } from "../shell/state.js";

export const pieceColor = (piece) => (sharersOf(piece).length ? "#12b886" : "#4c8dff");

function pieceRow(piece) {
  const [{ x, y, w, h }, { length }] = [drawnBox(piece), sharersOf(piece)];
  return element(
    "button",
    {
      className: "entry",
      title: "Show it on its page, with the frames that share it",
      onclick: () => showOnPage(piece),
      onpointerenter: () => update({ pointedPiece: piece }),
      onpointerleave: () => update({ pointedPiece: null }),
    },
    element("i", { style: `background: ${pieceColor(piece)}` }),
    clipped(`${w} × ${h} at ${x}, ${y}`),
    faint(length ? `shared with ${length}` : "not shared"),
  );
}

observe(
  () => [state.atlas.hasSplitFrames],
  (isShown) => (byId("pieces-choice").hidden = byId("piece-section").hidden = !isShown),
);
observe(
  () => [state.sprite.frame],
  ({ pieces }) => state.atlas.hasSplitFrames && byId("pieces").replaceChildren(...pieces.map(pieceRow)),
);

// What the pointer does on the player's canvas: it picks, places and drags marks.
import { byId, rounded } from "../common/dom.js";
import { caption, crosshair } from "../common/overlays.js";
import { stepBy, switchTo, togglePlaying } from "../player/playing.js";
import { beside, cellAt, marksOn, onStage, sourceAt, stageCamera, stageCells } from "../player/stage.js";
import { observe, state } from "../shell/state.js";
import { cursorFor, draggedBox, drawnBetween, gripAt, snapped } from "./dragging.js";
import { isPainted } from "./edits.js";
import { isBox } from "./fields.js";
import { fromSource, shownMark, sourceMark } from "./marks.js";
import { placeHere, takeTool } from "./placing.js";

let pointer = null;

Object.assign(stageCamera.handlers, {
  hover(at) {
    pointer = at;
    if (state.tool !== null) stageCamera.redraw();
    showCursor();
  },
  click(at) {
    const cell = enterCell(at);
    if (state.tool !== null && state.isPlaying) return togglePlaying();
    if (state.tool === null || isBox(state.tool)) {
      const clicked = markAt(cell, at);
      if (clicked && !(state.tool && gripOfTool(cell, at))) takeTool(clicked);
      return;
    }
    placeHere(snapped(sourceAt(cell, at)));
    if (state.stepsOn) stepBy(1);
  },
  grab: grabTool,
  drawOver(context) {
    if (pointer && state.tool !== null && !state.isPlaying) drawAim(context, cellAt(pointer));
  },
});

/** Side by side, the orientation under the pointer becomes the current one. */
function enterCell(at) {
  const { sprite } = cellAt(at);
  if (sprite !== state.sprite) switchTo(sprite.sequence.set, sprite.sequence.orientation);
  return cellAt(at);
}

function gripOf(cell, field, at) {
  const mark = shownMark(cell.sprite.sequence, field, cell.sprite.frameNumber);
  return mark && gripAt(onStage(cell, mark), at);
}

const gripOfTool = (cell, at) => gripOf(cell, state.tool, at);

/** The smallest mark under the pointer, in a single picture that is paused. */
function markAt(cell, at) {
  if (state.isPlaying || stageCells().length > 1) return undefined;
  const area = ({ mark: { w = 0, h = 0 } }) => w * h;
  const found = marksOn(cell.sprite).filter(({ field }) => gripOf(cell, field, at));
  return found.sort((one, other) => area(one) - area(other))[0]?.field;
}

/** With a box, any drag edits it. With a point, only a drag that begins on it does. */
function grabTool(from, drawsAnew) {
  if (state.tool === null) return null;
  if (state.isPlaying) togglePlaying();
  const [cell, { tool, sprite }, gesture] = [enterCell(from), state, {}];
  const { sequence, frameNumber } = sprite;
  const [grip, began] = [!drawsAnew && gripOfTool(cell, from), sourceAt(cell, from)];
  if (isPainted(sequence, tool, frameNumber) || !(grip || isBox(tool))) return null;
  const mark = sourceMark(sequence, tool, frameNumber);
  const moved = (to) => {
    if (!isBox(tool)) return snapped(to);
    return grip ? draggedBox(mark, grip, began, to) : drawnBetween(began, to);
  };
  // A key may have ended the edit, or gone to another frame, while the button was held.
  const goesOn = () =>
    state.tool === tool &&
    state.sprite.sequence.key === sequence.key &&
    state.sprite.frameNumber === frameNumber;
  return {
    move(at) {
      pointer = isBox(tool) ? null : at;
      const current = stageCells().find((each) => each.sprite === state.sprite);
      if (goesOn())
        placeHere(
          moved(sourceAt(current, at)).map((value) => rounded(value, 4)),
          gesture,
        );
    },
    end: () => goesOn() && state.stepsOn && !grip && stepBy(1),
  };
}

function showCursor() {
  const cell = pointer && stageCells().length > 0 && cellAt(pointer);
  const grip = cell && state.tool !== null && isBox(state.tool) && gripOfTool(cell, pointer);
  const isOverMark = cell && state.tool === null && markAt(cell, pointer);
  byId("stage").style.cursor = grip ? cursorFor(grip) : isOverMark ? "pointer" : "";
}

function drawAim(context, cell) {
  if (isBox(state.tool) && gripOfTool(cell, pointer)) return;
  const spot = snapped(sourceAt(cell, pointer));
  const at = onStage(cell, fromSource(cell.sprite.sequence, cell.sprite.frameNumber, spot));
  crosshair(context, at, "#fff", 3);
  caption(context, spot.join(", "), beside(at, 1), "#fff");
}

observe(
  () => [state.tool !== null],
  (isAiming) => {
    byId("stage").classList.toggle("aiming", isAiming);
    showCursor();
  },
);

// The searchable list of sets and their animations.
import { DEFAULT, thumbnail } from "./atlas.js";
import { byId, clipped, counted, element, faint } from "./dom.js";
import { choose, nearestSequence } from "./playing.js";
import { observe, state, update } from "./state.js";
import { virtualList } from "./virtual.js";

let listRows = []; // a set's heading has no animation
const animationList = virtualList(byId("list"), 34, makeListRow);

const isChosenRow = ({ set, animation }) => set === state.chosen.set && animation === state.chosen.animation;

function matchingRows(atlas, query) {
  const words = query.normalize().toLowerCase().split(/\s+/);
  return [...atlas.sets].flatMap(([set, animations]) => {
    const found = [...animations.keys()].filter((animation) => {
      const text = `${set}/${animation}`.toLowerCase();
      return words.every((word) => text.includes(word));
    });
    const heading = found.length && (atlas.sets.size > 1 || set !== DEFAULT) ? [{ set }] : [];
    return [...heading, ...found.map((animation) => ({ set, animation }))];
  });
}

function makeListRow(index) {
  const { set, animation } = listRows[index];
  if (animation === undefined) return element("div", { className: "set", role: "none" }, clipped(set));
  const { frames } = nearestSequence(state.atlas, set, animation);
  const facings = state.atlas.sets.get(set).get(animation).size;
  const size = facings > 1 ? `${frames.length} × ${facings}` : frames.length > 1 ? `${frames.length}` : "";
  const title = counted(frames.length, "frame") + (facings > 1 ? ` in each of ${facings} orientations` : "");
  return element(
    "div",
    {
      id: `row-${index}`,
      className: "animation",
      role: "option",
      ariaLabel: `${set} / ${animation}`,
      ariaSelected: isChosenRow(listRows[index]),
      onclick: () => choose(set, animation),
    },
    thumbnail(frames[Math.floor((frames.length - 1) / 2)], 28),
    clipped(animation),
    Object.assign(faint(size), { title }),
  );
}

/** Chooses the animation above or below, among those that match the search. */
export function chooseAlong(way) {
  const animations = listRows.filter((row) => row.animation !== undefined);
  const at = animations.findIndex(isChosenRow);
  const row = animations[at < 0 ? 0 : at + way];
  if (row) choose(row.set, row.animation);
}

byId("search").oninput = ({ target }) => update({ query: target.value });
byId("search").onkeydown = (event) => {
  const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (way) chooseAlong(way);
  else if (event.key !== "Enter") return;
  else if (!listRows.some(isChosenRow)) chooseAlong(1);
  if (!way) byId("list").focus();
  event.preventDefault();
};

observe(
  () => [state.atlas, state.query],
  (atlas, query) => {
    listRows = matchingRows(atlas, query);
    byId("no-match").hidden = listRows.length > 0;
    animationList.reset(listRows.length);
  },
);
observe(
  () => [state.chosen.set, state.chosen.animation, state.query, state.tab],
  () => {
    const at = listRows.findIndex(isChosenRow);
    animationList.reveal(at);
    for (const [index, item] of animationList.items) if (item.id) item.ariaSelected = index === at;
    byId("list").setAttribute("aria-activedescendant", at < 0 ? "" : `row-${at}`);
  },
);

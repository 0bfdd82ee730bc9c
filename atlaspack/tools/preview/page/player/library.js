// The searchable list of sets and their animations.
import { DEFAULT } from "../common/atlas.js";
import { byId, clipped, counted, element, faint, isolated } from "../common/dom.js";
import { thumbnail } from "../common/drawing.js";
import { virtualList } from "../common/virtual.js";
import { observe, state, update } from "../shell/state.js";
import { choose, nearestSequence } from "./playing.js";

const ROW_HEIGHT = 34;

let listRows = []; // a set's heading has no animation
const animationList = virtualList(byId("list"), ROW_HEIGHT, makeListRow);

const isChosenRow = ({ set, animation }) => set === state.chosen.set && animation === state.chosen.animation;
const chooseRow = ({ set, animation, orientation }) => choose(set, animation, orientation);

/** A word is looked for in the sequence's names and its frames' names; in their extensions only with a dot. */
function hasWord(sequence, word) {
  if (!sequence.searched) {
    const { set, animation, orientation, frames } = sequence;
    const names = [`${set}/${animation}/${orientation === DEFAULT ? "" : orientation}`];
    const text = [...names, ...new Set(frames.map((frame) => frame.name))].join("\n").toLowerCase();
    sequence.searched = { text, plain: text.replace(/\.[a-z]{3,8}(?=#|$)/gm, "") };
  }
  return sequence.searched[word.includes(".") ? "text" : "plain"].includes(word);
}

/** A row has an orientation if the search singles one out. */
function matchingRow(facings, words) {
  const found = facings.filter((sequence) => words.every((word) => hasWord(sequence, word)));
  if (!found.length) return [];
  const named = found.find(({ orientation }) => words.includes(orientation.toLowerCase()));
  const { orientation } = named ?? (found.length < facings.length ? found[0] : {});
  return [{ set: found[0].set, animation: found[0].animation, orientation }];
}

function matchingRows(atlas, query) {
  const words = query.normalize().toLowerCase().split(/\s+/).filter(Boolean);
  return [...atlas.sets].flatMap(([set, animations]) => {
    const found = [...animations.values()].flatMap((facings) => matchingRow([...facings.values()], words));
    const heading = found.length && (atlas.sets.size > 1 || set !== DEFAULT) ? [{ set }] : [];
    return [...heading, ...found];
  });
}

/** The heading of the set at the top of the list stays in view. */
function showTopHeading() {
  const { scrollTop } = byId("list");
  const top = listRows[Math.floor(scrollTop / ROW_HEIGHT)];
  byId("list-heading").hidden = !top || scrollTop <= 0 || listRows[0].animation !== undefined;
  byId("list-heading").textContent = isolated(top?.set ?? "");
}

function makeListRow(index) {
  const { set, animation, orientation } = listRows[index];
  if (animation === undefined) return element("div", { className: "set", role: "none" }, clipped(set));
  const { frames } = nearestSequence(state.atlas, set, animation, orientation);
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
      onclick: () => chooseRow(listRows[index]),
    },
    thumbnail(frames[Math.floor((frames.length - 1) / 2)], 28),
    clipped(animation),
    Object.assign(faint(orientation ? `${orientation} · ${size}` : size), { title }),
  );
}

/** Chooses the animation above or below, among those that match the search. */
export function chooseAlong(way) {
  const animations = listRows.filter((row) => row.animation !== undefined);
  const at = animations.findIndex(isChosenRow);
  const row = animations[at < 0 ? 0 : at + way];
  if (row) chooseRow(row);
}

byId("list").addEventListener("scroll", showTopHeading);
byId("search").oninput = ({ target }) => update({ query: target.value });
byId("search").onkeydown = (event) => {
  const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (way) chooseAlong(way);
  else if (event.key !== "Enter") return;
  else if (!listRows.some(isChosenRow)) chooseAlong(1);
  else if (listRows.find(isChosenRow).orientation) chooseAlong(0);
  if (!way) byId("list").focus();
  event.preventDefault();
};

observe(
  () => [state.atlas, state.query],
  (atlas, query) => {
    listRows = matchingRows(atlas, query);
    byId("no-match").hidden = listRows.length > 0;
    animationList.reset(listRows.length);
    showTopHeading();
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

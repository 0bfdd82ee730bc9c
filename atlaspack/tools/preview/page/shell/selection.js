// Loads an atlas into the state. What the user chose in it is remembered until they choose again, even
// while a build lacks it.
import { indexAtlas, labelOf } from "../common/atlas.js";
import { closeImages, decodeImages, encodingOf } from "../common/images.js";
import { continuedIn, newSprite } from "../common/sprite.js";
import { addBases } from "../editor/bases.js";
import { findSpaces, framesOnPages } from "../pages/spaces.js";
import { nearestSequence, withSprite } from "../player/playing.js";
import { addressedSequence, isAddressed } from "./address.js";
import { showNotice, withdrawNotice } from "./notice.js";
import { observe, state, update } from "./state.js";

const wishes = new Map(); // by atlas name: the chosen sequence's names, the page's file and the spotlit set
let isLoading = false; // so the state's changes are not the user's
let absence = null; // the notice that the chosen sequence is missing

const wishIn = ({ name }) => wishes.get(name) ?? wishes.set(name, {}).get(name);
const namesOf = ({ set, animation, orientation }) => ({ set, animation, orientation });
const sequenceIn = (atlas, { set, animation, orientation }) =>
  nearestSequence(atlas, set, animation, orientation);

/** If the URL names no animation, show one with many frames and orientations rather than a still. */
function openingSequence(atlas) {
  const richness = ({ set, animation, frames }) =>
    Math.min(frames.length, 6) * atlas.sets.get(set).get(animation).size;
  const { set, animation } = atlas.sequences.reduce((best, each) =>
    richness(each) > richness(best) ? each : best,
  );
  return nearestSequence(atlas, set, animation);
}

/** A sequence that is new in this build, and that differs from the missing one only in its set or animation. */
function renamedSequence(atlas, missing, old) {
  const shapeOf = ({ frames }) => JSON.stringify(frames.map(({ size, offset }) => [size, offset]));
  const isKin = (each) => each.set === missing.set || each.animation === missing.animation;
  const isNew = (each) => each.orientation === missing.orientation && !old.byKey.has(each.key);
  const shape = shapeOf(missing);
  const found = atlas.sequences.filter((each) => isKin(each) && isNew(each) && shapeOf(each) === shape);
  return mostAlike(found, missing.set.split("/").reverse(), (set) => set.split("/").reverse());
}

/** The first of the sequences whose set, split into parts, begins with most of these parts. */
function mostAlike(sequences, parts, split) {
  const score = ({ set }) => [...split(set), null].findIndex((part, index) => part !== parts[index]);
  return sequences.reduce((best, each) => (score(each) > score(best) ? each : best), sequences[0]);
}

/** What to show while the wish is missing: itself under a new name, or else something from its set or folder. */
function standIn(atlas, wish, old) {
  const shown = old && (sequenceIn(atlas, state.chosen) ?? renamedSequence(atlas, state.chosen, old));
  if (shown && (shown.set === wish.set || !atlas.sets.has(wish.set))) return shown;
  const ofSet = atlas.sequences.find((each) => each.set === wish.set);
  const { set, animation } =
    ofSet ?? mostAlike(atlas.sequences, wish.set.split("/"), (name) => name.split("/"));
  return (
    nearestSequence(atlas, set, wish.animation, wish.orientation) ??
    nearestSequence(atlas, set, animation, wish.orientation)
  );
}

function playerState(atlas, wish, old) {
  wish.sequence ??= namesOf((isAddressed(atlas) && addressedSequence(atlas)) || openingSequence(atlas));
  const wished = sequenceIn(atlas, wish.sequence);
  const chosen = wished ?? standIn(atlas, wish.sequence, old);
  const isSame = old && chosen.set === state.chosen.set && chosen.animation === state.chosen.animation;
  const playing =
    isSame && sequenceIn(atlas, { ...namesOf(state.sprite.sequence), orientation: chosen.orientation });
  const sprite = playing ? continuedIn(playing, state.sprite) : newSprite(chosen);
  return { chosen, standsIn: !wished, ...withSprite(sprite, atlas) };
}

/** A page is known by its file, as its place in the list can change. It follows a set that has left it. */
function pagesState(atlas, wish, old) {
  const spotlit = atlas.sets.has(wish.spotlit) ? wish.spotlit : null;
  const named = atlas.pageImages.findIndex((image) => image.name === wish.page);
  let imageNumber = named >= 0 ? named : Math.min(old ? state.imageNumber : 0, atlas.pages.length - 1);
  const pages = framesOnPages(atlas, spotlit);
  const wasOnPage = old && framesOnPages(old, spotlit).has(old.pageImages[state.imageNumber].page);
  if (pages.size && (wasOnPage || state.spotlit === null) && !pages.has(atlas.pageImages[imageNumber].page)) {
    imageNumber = Math.min(...pages.keys());
    wish.page = atlas.pageImages[imageNumber].name;
  }
  return { imageNumber, spotlit };
}

function tellOfAbsence(wish) {
  const text = `“${labelOf(wish.sequence)}” is not in the atlas now. It will be shown again if it comes back.`;
  if (!state.standsIn) withdrawNotice(absence);
  else if (text !== absence) showNotice(text);
  absence = state.standsIn ? text : null;
}

export async function showAtlas(data) {
  const atlas = indexAtlas(data);
  addBases(atlas);
  atlas.spaces = findSpaces(atlas.frames.values(), atlas.pages.length);
  const encoding = encodingOf(atlas.pageImages[0], state.encoding).label;
  await decodeImages(atlas.pageImages, encoding);
  const [before, wish] = [state.atlas, wishIn(atlas)];
  const old = before?.name === atlas.name ? before : null;
  const ofOtherAtlas = old ? {} : { facing: null, tool: null };
  isLoading = true;
  try {
    update({
      atlas,
      encoding,
      ...ofOtherAtlas,
      ...playerState(atlas, wish, old),
      ...pagesState(atlas, wish, old),
    });
  } finally {
    isLoading = false;
  }
  tellOfAbsence(wish);
  closeImages(before?.pageImages ?? []);
}

export function choosePage(imageNumber, changes = {}) {
  wishIn(state.atlas).page = state.atlas.pageImages[imageNumber].name;
  update({ imageNumber, ...changes });
}

observe(
  () => [state.chosen, state.standsIn],
  (chosen) => {
    if (isLoading) return;
    const wish = Object.assign(wishIn(state.atlas), { sequence: namesOf(chosen) });
    state.standsIn = false;
    tellOfAbsence(wish);
  },
);
observe(
  () => [state.spotlit],
  (spotlit) => isLoading || (wishIn(state.atlas).spotlit = spotlit),
);

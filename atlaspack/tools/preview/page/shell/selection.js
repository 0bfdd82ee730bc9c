// Loads an atlas into the state. What the user chose in it is remembered until they choose again, even
// while a build lacks it, and is followed when it is renamed.
import { indexAtlas, labelOf } from "../common/atlas.js";
import { closeImages, decodeImages, encodingOf } from "../common/images.js";
import { frameIn, mostAlike, renamedSequence, renamedSet } from "../common/renames.js";
import { continuedIn, newSprite } from "../common/sprite.js";
import { addBases } from "../editor/bases.js";
import { findSpaces, framesOnPages } from "../pages/spaces.js";
import { nearestSequence, withSprite } from "../player/playing.js";
import { addressedSequence, addressedView, isAddressed } from "./address.js";
import { showNotice, withdrawNotice } from "./notice.js";
import { observe, state, update } from "./state.js";

const atlasIds = new Map(); // by name. An atlas keeps its id when it is renamed
const wishes = new Map(); // by atlas id: the chosen sequence's names, the page's file and the spotlit set
let isLoading = false; // so the state's changes are not the user's
let absence = null; // the notice that the chosen sequence is missing
let renaming = null; // the notice that it has another name

const wishIn = ({ id }) => wishes.get(id) ?? wishes.set(id, {}).get(id);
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

/** What to show while the wish is missing: what is shown already, or else something from its set or folder. */
function standIn(atlas, wish, old) {
  const shown = old && (sequenceIn(atlas, state.chosen) ?? renamedSequence(atlas, state.chosen, old));
  if (shown && (shown.set === wish.set || !atlas.sets.has(wish.set))) return shown;
  const ofSet = atlas.sequences.find((each) => each.set === wish.set);
  const { set, animation } = ofSet ?? mostAlike(atlas.sequences, wish.set, (name) => name.split("/"));
  return (
    nearestSequence(atlas, set, wish.animation, wish.orientation) ??
    nearestSequence(atlas, set, animation, wish.orientation)
  );
}

function playerState(atlas, wish, old) {
  wish.sequence ??= namesOf((isAddressed(atlas) && addressedSequence(atlas)) || openingSequence(atlas));
  const renamed = old && !state.standsIn && renamedSequence(atlas, state.chosen, old);
  if (renamed) {
    wish.sequence = namesOf(renamed);
    showNotice((renaming = `“${labelOf(state.chosen)}” was renamed to “${labelOf(renamed)}”.`));
  }
  const wished = sequenceIn(atlas, wish.sequence);
  const chosen = wished ?? standIn(atlas, wish.sequence, old);
  const isSame = old && chosen.set === state.chosen.set && chosen.animation === state.chosen.animation;
  const playing = isSame
    ? sequenceIn(atlas, { ...namesOf(state.sprite.sequence), orientation: chosen.orientation })
    : state.sprite?.sequence === state.chosen && renamed;
  const sprite = playing ? continuedIn(playing, state.sprite) : newSprite(chosen);
  return { chosen, standsIn: !wished, ...withSprite(sprite, atlas) };
}

/** A page is known by its file, as its place in the list can change. It follows a set or a frame that has left it. */
function pagesState(atlas, wish, old) {
  wish.spotlit = (old && renamedSet(atlas, state.spotlit, old)) ?? wish.spotlit;
  const spotlit = atlas.sets.has(wish.spotlit) ? wish.spotlit : null;
  const named = atlas.pageImages.findIndex((image) => image.name === wish.page);
  let imageNumber = named >= 0 ? named : Math.min(old ? state.imageNumber : 0, atlas.pages.length - 1);
  const pages = framesOnPages(atlas, spotlit);
  const wasOnPage = old && framesOnPages(old, spotlit).has(old.pageImages[state.imageNumber].page);
  if (pages.size && (wasOnPage || state.spotlit === null) && !pages.has(atlas.pageImages[imageNumber].page)) {
    imageNumber = Math.min(...pages.keys());
    wish.page = atlas.pageImages[imageNumber].name;
  }
  const inspected = old && state.inspected && pieceIn(atlas, state.inspected, old);
  if (inspected && inspected.frame.page !== atlas.pageImages[imageNumber].page) {
    imageNumber = inspected.frame.page;
    wish.page = atlas.pageImages[imageNumber].name;
  }
  return { imageNumber, spotlit, inspected };
}

function pieceIn(atlas, piece, old) {
  const pieces = frameIn(atlas, piece.frame, old)?.pieces ?? [];
  return pieces[piece.frame.pieces.indexOf(piece)] ?? pieces[0] ?? null;
}

/** When the page has just been loaded. */
function openingView(atlas, wish) {
  const view = isAddressed(atlas) ? addressedView(atlas) : {};
  Object.assign(wish, { spotlit: view.spotlit, page: atlas.pageImages[view.imageNumber]?.name });
  return view;
}

function tellOfAbsence(wish) {
  const text = `“${labelOf(wish.sequence)}” is not in the atlas now. It will be shown again if it comes back.`;
  if (!state.standsIn) withdrawNotice(absence);
  else if (text !== absence) showNotice(text);
  absence = state.standsIn ? text : null;
}

export function renameAtlas(from, to) {
  atlasIds.set(to, atlasIds.get(from)).delete(from);
}

export async function showAtlas(data) {
  if (!atlasIds.has(data.name)) atlasIds.set(data.name, wishes.size);
  const atlas = indexAtlas({ ...data, id: atlasIds.get(data.name) });
  const wish = wishIn(atlas);
  addBases(atlas);
  atlas.spaces = findSpaces(atlas.frames.values(), atlas.pages.length);
  const encoding = encodingOf(atlas.pageImages[0], state.encoding).label;
  await decodeImages(atlas.pageImages, encoding);
  const before = state.atlas;
  const old = before?.id === atlas.id ? before : null;
  const ofOtherAtlas = old ? {} : { facing: null, tool: null };
  isLoading = true;
  try {
    update({
      atlas,
      encoding,
      ...ofOtherAtlas,
      ...playerState(atlas, wish, old),
      ...pagesState(atlas, wish, old),
      ...(before ? {} : openingView(atlas, wish)),
    });
  } finally {
    isLoading = false;
  }
  tellOfAbsence(wish);
  closeImages(before?.pageImages ?? []);
}

export function choosePage(imageNumber, changes = {}) {
  wishIn(state.atlas).page = state.atlas.pageImages[imageNumber].name;
  update({ imageNumber, inspected: null, ...changes });
}

observe(
  () => [state.chosen, state.standsIn],
  (chosen) => {
    if (isLoading) return;
    const wish = Object.assign(wishIn(state.atlas), { sequence: namesOf(chosen) });
    state.standsIn = false;
    withdrawNotice(renaming);
    tellOfAbsence(wish);
  },
);
observe(
  () => [state.spotlit],
  (spotlit) => isLoading || (wishIn(state.atlas).spotlit = spotlit),
);

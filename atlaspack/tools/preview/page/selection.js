// Loads an atlas into the state. The selection survives a rebuild.
import { addressedSequence } from "./address.js";
import { indexAtlas } from "./atlas.js";
import { closeImages, decodeImages, encodingOf } from "./images.js";
import { nearestSequence, withSprite } from "./playing.js";
import { findSpaces } from "./spaces.js";
import { continuedIn, newSprite } from "./sprite.js";
import { state, update } from "./state.js";

/** If the URL names no animation, show one with many frames and orientations rather than a still. */
function openingSequence(atlas) {
  const richness = ({ set, animation, frames }) =>
    Math.min(frames.length, 6) * atlas.sets.get(set).get(animation).size;
  const { set, animation } = atlas.sequences.reduce((best, each) =>
    richness(each) > richness(best) ? each : best,
  );
  return nearestSequence(atlas, set, animation);
}

export async function showAtlas(data) {
  const atlas = indexAtlas(data);
  atlas.spaces = findSpaces(atlas.frames.values(), atlas.pages.length);
  const encoding = encodingOf(atlas.pageImages[0], state.encoding).label;
  await decodeImages(atlas.pageImages, encoding);
  const again = ({ set, animation, orientation }) => nearestSequence(atlas, set, animation, orientation);
  const asked = state.chosen ?? addressedSequence(atlas) ?? {};
  const chosen = again(asked) ?? openingSequence(atlas);
  const playing = state.sprite && again(asked) && again(state.sprite.sequence);
  const sprite = playing ? continuedIn(playing, state.sprite) : newSprite(chosen);
  const old = state.atlas;
  update({
    atlas,
    encoding,
    chosen,
    ...withSprite(sprite, atlas),
    imageNumber: Math.min(state.imageNumber, atlas.pageImages.length - 1),
    spotlit: atlas.sets.has(state.spotlit) ? state.spotlit : null,
  });
  closeImages(old?.pageImages ?? []);
}

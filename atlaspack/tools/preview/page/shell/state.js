// What the page shows. Each part observes the values that it depends on, and is redrawn when one changes.

export const state = {
  atlas: null,
  tab: "player",
  backdrop: "checkered",
  encoding: null, // the label of the page file or texture that is shown

  chosen: null, // the sequence that was picked; the sprite may have gone on to its `next`
  standsIn: false, // it is only shown because the one that was picked is missing from this build
  facing: null, // the orientation that was picked, which the chosen sequence may lack
  sprite: null,
  others: [], // the sprites of the other orientations
  isPlaying: !matchMedia("(prefers-reduced-motion: reduce)").matches,
  speed: 1,
  repeats: false,
  sideBySide: false,
  showAnchor: true,
  showPoints: true,
  showBoxes: true,
  showOutline: true,
  showFrame: true,
  showTrim: false,
  showSlices: true,
  showOnion: false,
  showPieces: true,
  pointedPiece: null, // the pointer is on its row of the list
  query: "",

  tool: null, // the anchor, point or box that is being edited; see fields.js
  stepsOn: false,
  edition: 0, // counts the edits
  canSave: false, // the server runs with --edit
  isSaving: false,

  imageNumber: 0, // an index into the atlas's pageImages
  outlines: false,
  spotlit: null, // the set that stands out on the page
  inspected: null, // the piece whose details are shown on the page
  isPointing: false, // it is only shown because the pointer is on it

  sheet: null, // the name of the sheet that was picked
  cut: null, // the one whose details are shown
};

const observers = [];

export function observe(values, render) {
  observers.push({ values, render, seen: null });
}

export function update(changes = {}) {
  Object.assign(state, changes);
  if (!state.atlas) return;
  for (const observer of observers) {
    const now = observer.values();
    if (observer.seen && now.every((value, index) => Object.is(value, observer.seen[index]))) continue;
    observer.seen = now;
    observer.render(...now);
  }
}

export function bindCheckbox(box, key) {
  box.onchange = () => update({ [key]: box.checked });
  observe(
    () => [state[key]],
    (isOn) => (box.checked = isOn),
  );
}

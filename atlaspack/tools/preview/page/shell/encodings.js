// The switch between a page and its textures, above both canvases, and the table of what each one costs.
import { byId, byteSize, clipped, element, faint, fillFacts, fixed, setPressed } from "../common/dom.js";
import { decodeImages, encodingOf, ORIGINAL } from "../common/images.js";
import { showProblems } from "./live.js";
import { observe, state, update } from "./state.js";

let askedLabel = null; // while its images are being decoded

const labelsOf = (atlas) => atlas.pageImages[0].encodings.map((encoding) => encoding.label);

async function showEncoding(label) {
  const { atlas } = state;
  askedLabel = label;
  try {
    await decodeImages(atlas.pageImages, label);
    if (label === askedLabel && atlas === state.atlas) update({ encoding: label });
  } catch (error) {
    showProblems(`${label} cannot be shown.`, [error.message]);
  }
  if (label === askedLabel) askedLabel = null;
}

export function nextEncoding() {
  const labels = labelsOf(state.atlas);
  showEncoding(labels[(labels.indexOf(askedLabel ?? state.encoding) + 1) % labels.length]);
}

function costText(encoding) {
  if (encoding.label === ORIGINAL) return `${encoding.file} before it was encoded`;
  const { file, memory, error } = encoding;
  return [file, `${byteSize(memory)} on the GPU`, error].filter(Boolean).join(" · ");
}

function fillCosts(image) {
  const rowOf = ({ label, fileSize, memory, error }) => {
    const facts = [byteSize(fileSize), byteSize(memory), error].map(faint);
    const row = element("button", { className: "entry" }, clipped(label), ...facts);
    row.onclick = () => showEncoding(label);
    return row;
  };
  byId("costs").replaceChildren(...image.encodings.filter(({ label }) => label !== ORIGINAL).map(rowOf));
  byId("cost-section").hidden = byId("costs").children.length < 2;
}

for (const [view, shownImage] of [
  ["stage", () => state.sprite.frame.pageImage],
  ["page", () => state.atlas.pageImages[state.imageNumber]],
]) {
  const bar = byId(`${view}-encodings`);
  const [choices, cost] = bar.children;
  observe(
    () => [state.atlas],
    (atlas) => {
      const button = (label) => element("button", { onclick: () => showEncoding(label) }, label);
      choices.replaceChildren(...labelsOf(atlas).map(button));
      bar.hidden = choices.children.length < 2;
    },
  );
  observe(
    () => [shownImage(), state.encoding],
    (image, label) => {
      for (const button of choices.children) setPressed(button, button.textContent === label);
      cost.textContent = costText(encodingOf(image, label));
    },
  );
}

observe(() => [state.atlas.pageImages[state.imageNumber]], fillCosts);
observe(
  () => [state.atlas.pageImages[state.imageNumber], state.encoding],
  (image, label) => {
    const shown = encodingOf(image, label);
    [...byId("costs").children].forEach((row, index) => setPressed(row, image.encodings[index] === shown));
    fillFacts(
      byId("worst"),
      shown.worst.map(([name, psnr]) => [`${fixed(psnr, 1)} dB`, name]),
    );
    byId("worst-title").hidden = !shown.worst.length;
  },
);

// What the views share: the header and the background.
import { byId, counted, element, setPressed } from "../common/dom.js";
import { observe, state, update } from "./state.js";

const BACKDROPS = ["checkered", "dark", "light"];

export function nextBackdrop() {
  update({ backdrop: BACKDROPS[(BACKDROPS.indexOf(state.backdrop) + 1) % BACKDROPS.length] });
}

for (const group of document.querySelectorAll(".backdrops")) {
  for (const backdrop of BACKDROPS) {
    const title = `Background: ${backdrop} (B)`;
    group.appendChild(element("button", { title, onclick: () => update({ backdrop }) })).dataset.backdrop =
      backdrop;
  }
}
for (const tab of ["player", "pages", "sheets"]) {
  byId(`tab-${tab}`).onclick = () => update({ tab });
  observe(
    () => [state.tab === tab],
    (isShown) => {
      byId(tab).hidden = !isShown;
      setPressed(byId(`tab-${tab}`), isShown);
    },
  );
}
byId("warning-count").onclick = () => {
  update({ tab: "pages" });
  byId("warning-section").focus({ preventScroll: true });
  byId("warning-section").scrollIntoView();
};

observe(
  () => [state.backdrop],
  (backdrop) => {
    for (const surface of document.querySelectorAll(".surface")) surface.dataset.backdrop = backdrop;
    for (const button of document.querySelectorAll(".backdrops button")) {
      setPressed(button, button.dataset.backdrop === backdrop);
    }
  },
);
observe(
  () => [state.atlas],
  ({ name, frames, sets, pages, scale, scales, warnings }) => {
    document.title = `${name} · atlaspack`;
    byId("name").textContent = name;
    const totals = [counted(frames.size, "frame"), counted(sets.size, "set"), counted(pages.length, "page")];
    const others = scales.filter((other) => other !== scale).join(", ");
    if (others || scale !== 1) totals.push(`scale ${scale}${others && ` (not shown: ${others})`}`);
    byId("totals").textContent = totals.join(" · ");
    Object.assign(byId("warning-count"), {
      hidden: !warnings.length,
      textContent: counted(warnings.length, "warning"),
    });
  },
);

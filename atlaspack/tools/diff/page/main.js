// Lists the changes. An animation is only loaded and played while its card is in view.
import { byId, element, faint, isolated } from "../../preview/page/common/dom.js";
import { newPair } from "./pair.js";

// A tab in the background gets no animation frames, and should not fast-forward when it returns.
const LONGEST_TICK_MS = 1000;

const { since, headings, atlases, images } = JSON.parse(byId("data").textContent);
const changeOn = new Map(); // by card
const pairs = new Map(); // by card, for those in view
let isPlaying;

const watcher = new IntersectionObserver((entries) => {
  for (const { target: card, isIntersecting } of entries) {
    pairs.get(card)?.close();
    pairs.delete(card);
    if (isIntersecting) pairs.set(card, newPair(card, changeOn.get(card), images, () => setPlaying(false)));
  }
});

function newCard(change) {
  const card = element("article", {}, element("h4", {}, isolated(change.name), " ", faint(change.changes)));
  changeOn.set(card, change);
  watcher.observe(card);
  return card;
}

function newSection({ name, headline, remarks, costs, animations }) {
  const row = (cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, isolated(cell))));
  const cards = element("div", { className: "cards" });
  for (const change of animations) cards.append(newCard(change));
  return element(
    "section",
    {},
    element("h2", {}, isolated(name), " ", faint(headline)),
    ...remarks.map((remark) => element("p", {}, remark)),
    element("table", { hidden: !costs.length }, ...[headings, ...costs].map(row)),
    cards,
  );
}

function setPlaying(value) {
  isPlaying = value;
  byId("play").textContent = isPlaying ? "Pause" : "Play";
}

function tick(then) {
  requestAnimationFrame(() => {
    const now = performance.now();
    const elapsed = isPlaying ? Math.min(now - then, LONGEST_TICK_MS) : 0;
    for (const pair of pairs.values()) pair.show(elapsed);
    tick(now);
  });
}

document.title = byId("title").textContent = `${atlases.length ? "Changes" : "No changes"} since ${since}`;
byId("atlases").append(...atlases.map(newSection));
byId("play").onclick = () => setPlaying(!isPlaying);
setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
tick(performance.now());

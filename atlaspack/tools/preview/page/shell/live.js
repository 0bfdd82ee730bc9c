// Updates from `watch --serve`, by long polling: the server answers a request when something has changed.
import { indexAtlas } from "../common/atlas.js";
import { byId } from "../common/dom.js";
import { shareOfFrames } from "../common/renames.js";
import { addressedAtlas } from "./address.js";
import { showNotice, withdrawNotice } from "./notice.js";
import { renameAtlas, showAtlas } from "./selection.js";
import { state, update } from "./state.js";

const RETRY_MS = 1000;
const BUILDING_AFTER_MS = 400; // a shorter build would only make the label flicker
const MOST_FAILED = 3;

let news; // the latest from the server
let wantedAtlas = addressedAtlas(); // a name. It is remembered while the project lacks that atlas
let shownBuild = "";
let isConnected = true;
let buildingTimer = 0;
let atlasAbsence = null; // the notice that the wanted atlas is missing
let lastSeen = null; // the wanted atlas as it was last shown, and the names of those that it cannot have become
let refreshing = Promise.resolve();

export function showProblems(title, problems) {
  byId("failure").hidden = !problems.length;
  byId("failure-title").textContent = title;
  byId("problems").textContent = problems.join("\n");
}

function atlasToShow() {
  const named = (name) => news.atlases.find((atlas) => atlas.name === name);
  // The build that is under way may bring the atlas back under a new name.
  if (news.isBuilding && state.atlas?.name === wantedAtlas) return named(wantedAtlas);
  return (
    named(wantedAtlas) ??
    named(state.atlas?.name) ??
    news.atlases.find(({ build }) => build) ??
    news.atlases[0]
  );
}

/** One at a time, since news may come while the user's choice of an atlas is loading. */
function refresh() {
  refreshing = refreshing.then(async () => {
    await followRenamedAtlas();
    const atlas = atlasToShow();
    try {
      if (atlas?.build && atlas.build !== shownBuild) await loadAtlas(atlas.name);
      showNews(atlas);
    } catch (error) {
      showNews(atlas);
      showProblems("The preview cannot be shown.", [error.message]);
    }
  });
  return refreshing;
}

/** Null if the server has gone, or has later news. */
async function fetchAtlas(name) {
  const response = await fetch(`data${addressOf(name)}`).catch(() => null);
  const data = await response?.json().catch(() => null);
  return data?.name === name ? { data, build: response.headers.get("X-Atlaspack-Build") } : null;
}

async function loadAtlas(name) {
  const fetched = await fetchAtlas(name);
  if (!fetched) return;
  await showAtlas(fetched.data);
  shownBuild = fetched.build;
}

/** The wanted atlas was renamed if it is gone, and a new one has most of its frames. */
async function followRenamedAtlas() {
  const isGone =
    lastSeen?.atlas.name === wantedAtlas && !news.atlases.some(({ name }) => name === wantedAtlas);
  if (!isGone || news.isBuilding) return;
  const [from, { atlas, others }] = [wantedAtlas, lastSeen];
  let best = { share: 0.5 };
  for (const { name } of news.atlases.filter(({ name, build }) => build && !others.has(name))) {
    const fetched = await fetchAtlas(name);
    const share = fetched ? shareOfFrames(atlas, indexAtlas(fetched.data)) : 0;
    if (fetched) others.add(name);
    if (share > best.share) best = { share, name };
  }
  if (!best.name || wantedAtlas !== from) return;
  renameAtlas(from, (wantedAtlas = best.name));
  history.replaceState(null, "", addressOf(wantedAtlas) + location.hash);
  showNotice(`The atlas “${from}” was renamed to “${wantedAtlas}”.`);
}

function showNews(atlas) {
  const isShown = Boolean(state.atlas) && (atlas?.name ?? state.atlas.name) === state.atlas.name;
  if (isShown) wantedAtlas ??= state.atlas.name;
  if (isShown && atlas?.name === wantedAtlas) {
    lastSeen = { atlas: state.atlas, others: new Set(news.atlases.map(({ name }) => name)) };
  }
  update({ canSave: news.canSave });
  const hasFailed = showFailures(atlas, isShown);
  document.body.classList.toggle("empty", !isShown);
  byId("waiting").hidden = isShown;
  byId("waiting").textContent = !isConnected
    ? "There is nothing to show."
    : hasFailed
      ? "There is nothing to show until a build succeeds."
      : "Building the atlas…";
  if (atlas || !isShown || !news.isBuilding) fillAtlases(atlas);
  const text = `The project has no atlas “${wantedAtlas}” now. It will be shown if it comes back.`;
  const isAbsent = isShown && !news.isBuilding && atlas && atlas.name !== wantedAtlas;
  if (atlas?.name === wantedAtlas) withdrawNotice(atlasAbsence);
  else if (isAbsent && text !== atlasAbsence) showNotice(text);
  if (isAbsent || atlas?.name === wantedAtlas) atlasAbsence = isAbsent ? text : null;
  showConnection(isShown);
}

/** Returns whether the atlas is itself concerned. */
function showFailures(atlas, isShown) {
  const own = [...news.problems, ...(atlas?.problems ?? [])];
  const failed = news.atlases.filter((other) => other !== atlas && other.problems.length);
  const ofOthers = failed.flatMap(({ name, problems }) => problems.map((problem) => `${name}: ${problem}`));
  const names = failed
    .slice(0, MOST_FAILED)
    .map(({ name }) => name)
    .join(", ");
  const more = failed.length > MOST_FAILED ? ` and ${failed.length - MOST_FAILED} more` : "";
  const title = own.length
    ? `The build failed.${isShown ? " The last good atlas is shown." : ""}`
    : `The build of ${names}${more} failed. This atlas is not affected.`;
  showProblems(title, [...own, ...ofOthers]);
  byId("failure").classList.toggle("elsewhere", !own.length);
  return own.length > 0;
}

function fillAtlases(shown) {
  const choice = byId("atlases");
  const options = news.atlases.map(
    ({ name, problems }) => new Option(problems.length ? `${name} (failed)` : name, name),
  );
  const textOf = (list) => JSON.stringify([...list].map(({ text, value }) => [text, value]));
  // Replacing the options would close the list while the user is looking at it.
  if (textOf(options) !== textOf(choice.options)) choice.replaceChildren(...options);
  choice.value = shown?.name;
  choice.hidden = options.length < 2;
  byId("name").hidden = !choice.hidden;
}

function showConnection(isShown) {
  const show = (text) => Object.assign(byId("connection"), { hidden: false, textContent: text });
  const isBuilding = isConnected && news.isBuilding;
  if (!isBuilding || !isShown || byId("connection").textContent !== "Live") {
    show(isBuilding ? "Building…" : isConnected ? "Live" : "Not watching");
  } else buildingTimer ||= setTimeout(show, BUILDING_AFTER_MS, "Building…");
  if (!isBuilding) buildingTimer = clearTimeout(buildingTimer);
  byId("connection").classList.toggle("lost", !isConnected);
  byId("lost").hidden = isConnected;
  document.title = [isConnected ? "" : "Not watching", isShown ? state.atlas.name : "", "atlaspack"]
    .filter(Boolean)
    .join(" · ");
}

const addressOf = (atlas) => `?${new URLSearchParams({ atlas })}`;
const fetchNews = (query) =>
  fetch(`news${query}`)
    .then((response) => response.json())
    .catch(() => null);

export async function follow(first) {
  news = first;
  shownBuild = news.atlases.find(({ name }) => name === state.atlas?.name)?.build ?? "";
  byId("atlases").onchange = () => {
    const current = wantedAtlas ?? atlasToShow().name;
    history.replaceState(null, "", addressOf(current) + location.hash);
    wantedAtlas = byId("atlases").value;
    history.pushState(null, "", addressOf(wantedAtlas));
    refresh();
  };
  addEventListener("popstate", () => {
    wantedAtlas = addressedAtlas() ?? wantedAtlas;
    refresh();
  });
  for (;;) {
    await refresh();
    if (!isConnected) await new Promise((resume) => setTimeout(resume, RETRY_MS));
    const next = await fetchNews(isConnected ? `?after=${news.stamp}` : "");
    [isConnected, news] = [Boolean(next), next ?? news];
  }
}

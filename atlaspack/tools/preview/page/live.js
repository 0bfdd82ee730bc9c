// Updates from `watch --serve`, by long polling: the server answers a request when something has changed.
import { byId } from "./dom.js";
import { showAtlas } from "./selection.js";
import { state, update } from "./state.js";

const RETRY_MS = 1000;

export function showProblems(title, problems) {
  byId("failure").hidden = !problems.length;
  byId("failure-title").textContent = title;
  byId("problems").textContent = problems.join("\n");
}

function showNews({ problems, atlases, token }) {
  update({ token });
  showProblems(`The build failed.${state.atlas ? " The last good atlas is shown." : ""}`, problems);
  const choice = byId("atlases");
  choice.replaceChildren(...atlases.map((name) => new Option(name, name, false, name === state.atlas?.name)));
  choice.onchange = () => location.assign(`?${new URLSearchParams({ atlas: choice.value })}`);
  choice.hidden = atlases.length < 2;
  byId("name").hidden = !choice.hidden;
}

function showConnection(isLive) {
  Object.assign(byId("connection"), { hidden: false, textContent: isLive ? "Live" : "Not watching" });
  byId("connection").classList.toggle("lost", !isLive);
}

const fetchJson = async (url) => (await fetch(url)).json();

export async function follow(news) {
  let { build } = news;
  for (;;) {
    try {
      if (news.build && news.build !== build) await showAtlas(await fetchJson(`data${location.search}`));
      build = news.build;
      showNews(news);
      showConnection(true);
      news = await fetchJson(`news?after=${news.stamp}`);
    } catch {
      showConnection(false);
      news = await newsOfNextServer();
    }
  }
}

async function newsOfNextServer() {
  for (;;) {
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
    const news = await fetchJson("news").catch(() => null);
    if (news) return news;
  }
}

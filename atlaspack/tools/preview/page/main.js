// The shell comes first, since the views can only measure themselves once it has shown them.
import "./shell/shell.js";
import "./shell/keys.js";
import "./editor/conflicts.js";
import "./editor/pointing.js";
import "./pages/summary.js";
import "./editor/timeline.js";
import { byId } from "./common/dom.js";
import { follow, showProblems } from "./shell/live.js";
import { showAtlas } from "./shell/selection.js";

const [embedded, firstNews] = ["data", "live"].map((id) => JSON.parse(byId(id).textContent));
byId("data").remove(); // megabytes of text that are of no further use
try {
  if (embedded) await showAtlas(embedded);
  if (firstNews) follow(firstNews);
} catch (error) {
  showProblems("The preview cannot be shown.", [error.message]);
  throw error;
}

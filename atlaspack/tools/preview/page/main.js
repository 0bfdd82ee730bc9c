// The shell comes first, since the views can only measure themselves once it has shown them.
import "./shell.js";
import "./keys.js";
import "./pointing.js";
import "./summary.js";
import "./timeline.js";
import { byId } from "./dom.js";
import { follow, showProblems } from "./live.js";
import { showAtlas } from "./selection.js";

const [embedded, firstNews] = ["data", "live"].map((id) => JSON.parse(byId(id).textContent));
byId("data").remove(); // megabytes of text that are of no further use
try {
  if (embedded) await showAtlas(embedded);
  if (firstNews) follow(firstNews);
} catch (error) {
  showProblems("The preview cannot be shown.", [error.message]);
  throw error;
}

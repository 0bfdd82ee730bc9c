// Lets a test drive one Playwright page. Each line on stdin is [method, ...arguments], such as
// ["mouse.click", 10, 20], and is answered by a line on stdout. "open" prepares for a new test.
import { createInterface } from "node:readline";
import { launchChromium } from "../engines/browser.mjs";

const browser = await launchChromium(["--disable-gpu"]);
const pages = new Map(); // one with a paused clock and one without. A new page for each test takes a second
let page, faults, requests;

async function newPage(isPaused) {
  const made = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
  made.on("pageerror", (error) => made === page && faults.push(error.stack));
  made.on("request", (request) => {
    if (made === page && !request.url().startsWith("data:")) requests.push(request.url());
  });
  if (isPaused) {
    await made.clock.install({ time: 0 });
    await made.clock.pauseAt(1_000_000);
  }
  return made;
}

async function open({ isPaused = false, viewport = { width: 1040, height: 480 }, colorScheme = "light" }) {
  if (page?.url().startsWith("http:")) {
    for (const other of page.context().pages()) if (other !== page) await other.close();
    await page.goto("about:blank"); // or it would go on asking its server for news
  }
  if (!pages.has(isPaused)) pages.set(isPaused, await newPage(isPaused));
  page = pages.get(isPaused);
  await page.setViewportSize(viewport);
  await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
  await page.mouse.move(0, 0);
  [faults, requests] = [[], []];
}

async function call(method, ...parameters) {
  if (method === "open") return open(...parameters);
  if (method === "requests") return requests;
  const names = method.split(".");
  const owner = names.length > 1 ? page[names[0]] : page;
  const value = await owner[names.at(-1)](...parameters);
  return method === "goto" || method === "reload" || method.startsWith("waitFor") ? null : value;
}

for await (const line of createInterface({ input: process.stdin })) {
  const answer = await call(...JSON.parse(line)).then(
    (value) => ({ value: value ?? null }),
    (error) => ({ error: String(error.stack) }),
  );
  console.log(JSON.stringify(faults?.length ? { error: faults.splice(0).join("\n") } : answer));
}
await browser.close();

// Keeps one Chromium tab for a whole test run. Each line on stdin is a request, answered by a line on stdout:
// open `url`, add `scripts`, call the page's `play(argument)`, and take a screenshot if asked.
import { createInterface } from "node:readline";
import { launchChromium } from "./browser.mjs";

const PATIENCE_MS = 60_000;

async function visit(page, { url, scripts, argument, viewport, screenshot }) {
  const failure = new Promise((_, reject) => {
    page.on("pageerror", reject);
    page.on("response", (r) => r.status() >= 400 && reject(new Error(`${r.status()} for ${r.url()}`)));
    setTimeout(() => reject(new Error("the page never finished")), PATIENCE_MS).unref();
  });
  async function work() {
    await page.setViewportSize(viewport);
    await page.goto(url);
    for (const path of scripts) await page.addScriptTag({ path });
    const seen = await page.evaluate((given) => play(given), argument);
    if (screenshot) seen.picture = (await page.screenshot({ omitBackground: true })).toString("base64");
    return seen;
  }
  return Promise.race([work(), failure]);
}

const browser = await launchChromium();
let page = await browser.newPage();
for await (const line of createInterface({ input: process.stdin })) {
  try {
    const seen = await visit(page, JSON.parse(line));
    await page.goto("about:blank"); // stops the game's loop
    await page.removeAllListeners();
    console.log(JSON.stringify({ seen }));
  } catch (error) {
    await page.close(); // it may be stuck
    page = await browser.newPage();
    console.log(JSON.stringify({ error: String(error.stack ?? error) }));
  }
}
await browser.close();

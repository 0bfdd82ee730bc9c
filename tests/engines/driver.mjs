// Keeps one Chromium for a whole test run. Each line on stdin is a request, answered by a line on stdout:
// open `url`, add `scripts`, call the page's `play(argument)`, and take a screenshot if asked.
import { createInterface } from "node:readline";
import { launchChromium } from "./browser.mjs";

const PATIENCE_MS = 60_000;

async function visit(page, { url, scripts, argument, screenshot }) {
  const failure = new Promise((_, reject) => {
    page.on("pageerror", reject);
    page.on("response", (r) => r.status() >= 400 && reject(new Error(`${r.status()} for ${r.url()}`)));
    setTimeout(() => reject(new Error("the page never finished")), PATIENCE_MS).unref();
  });
  async function work() {
    await page.goto(url);
    for (const path of scripts) await page.addScriptTag({ path });
    const seen = await page.evaluate((given) => play(given), argument);
    if (screenshot) seen.picture = (await page.screenshot({ omitBackground: true })).toString("base64");
    return seen;
  }
  return Promise.race([work(), failure]);
}

const browser = await launchChromium();
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const page = await browser.newPage({ viewport: request.viewport });
  const answer = await visit(page, request).then(
    (seen) => ({ seen }),
    (error) => ({ error: String(error.stack ?? error) }),
  );
  await page.close();
  console.log(JSON.stringify(answer));
}
await browser.close();

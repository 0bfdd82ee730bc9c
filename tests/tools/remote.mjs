// Lets a test drive one Playwright page. Each line on stdin is [method, ...arguments], such as
// ["mouse.click", 10, 20], and is answered by a line on stdout. "open" starts a fresh page.
import { createInterface } from "node:readline";
import { launchChromium } from "../engines/browser.mjs";

const browser = await launchChromium();
let page, faults, requests;

async function open(options) {
  await page?.context().close();
  page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  [faults, requests] = [[], []];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => request.url().startsWith("data:") || requests.push(request.url()));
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

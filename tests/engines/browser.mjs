// Headless Chromium for the tests: the one on the PATH, drawing WebGL in software, with no business online.
import { accessSync, constants } from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--force-color-profile=srgb",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

function isProgram(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Chromium's full path, or undefined. */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(isProgram);
}

/** A Playwright `Browser`, which the caller closes. */
export function launchChromium(moreFlags = []) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(`none of ${NAMES.join(", ")} is on the PATH`);
  return chromium.launch({ executablePath, args: [...FLAGS, ...moreFlags] });
}

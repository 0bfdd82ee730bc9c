// Pending changes as [[sequences]] rules: as values for the server, and as text to paste.
import { within } from "../common/atlas.js";
import { rounded } from "../common/dom.js";
import { ANCHOR, isEvent, keyPath } from "./fields.js";

/** The rule's keys and values, without those that select the sequence. */
export function ruleEntries({ values }) {
  return [...values].map(([field, list]) => [keyPath(field), writtenValue(field, list)]);
}

function writtenValue(field, list) {
  if (isEvent(field)) return [...list.keys()].filter((index) => list[index]);
  const items = list.map((value) => (Array.isArray(value) ? value.map((n) => rounded(n, 9)) : (value ?? [])));
  const isUniform = new Set(items.map((item) => JSON.stringify(item))).size === 1;
  // Only an item of a list can say that there is no anchor.
  return isUniform && (field !== ANCHOR || list[0]) ? items[0] : items;
}

/** For each list of rules in a config file, the text to add to it. */
export function ruleTexts(changes) {
  const byHome = new Map();
  for (const change of changes) within(byHome, change.sequence.basis.home).set(change, ruleLines(change));
  return [...byHome].map(([home, rules]) => ({ home, text: joinedRules(home, [...rules.values()]) }));
}

function joinedRules({ header, inlineList }, rules) {
  // The empty line in front is for a file that does not end in a line break.
  if (!inlineList) return rules.map((lines) => `\n${header}\n${lines.join("\n")}\n`).join("");
  const items = rules.map((lines) => `{ ${lines.join(", ")} },\n`).join("  ");
  return `${inlineList.needsComma ? ", " : "  "}${items}`;
}

function ruleLines(change) {
  const selectors = Object.entries(change.sequence.basis.selectors).map(([key, glob]) => [[key], glob]);
  const entries = [...selectors, ...ruleEntries(change)];
  return entries.map(([path, value]) => `${path.map(tomlKey).join(".")} = ${tomlValue(value)}`);
}

const tomlKey = (name) => (/^[\w-]+$/.test(name) ? name : tomlValue(name));

function tomlValue(value) {
  if (Array.isArray(value)) return `[${value.map(tomlValue).join(", ")}]`;
  return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
}

// Creates elements and formats numbers. Text always goes in as text nodes, so a name is never read as HTML.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const faint = (text) => element("span", { className: "faint" }, text);
export const clipped = (text) => element("span", { className: "clipped", title: text }, isolated(text));

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Keeps each right-to-left part of a path from changing places with its neighbours. */
export function isolated(name) {
  return name.replace(/[^/]+/g, (part) => (RIGHT_TO_LEFT.test(part) ? `\u2068${part}\u2069` : part));
}

/** An option's text loses repeated spaces, whatever its style. */
export const nameOption = (name) => new Option(isolated(name).replace(/ (?= )/g, "\xa0"), name);

export function setPressed(button, isPressed) {
  button.setAttribute("aria-pressed", isPressed);
}

export function fillFacts(list, facts) {
  list.replaceChildren(
    ...facts.flatMap(([term, value]) => [element("dt", {}, term), element("dd", {}, value)]),
  );
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const rounded = (value, decimals = 2) => Number(value.toFixed(decimals));
export const percent = (share) => `${fixed(share * 100, 1)}%`;
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Rounds as Python does for the terminal: the exact value, and a tie to the even digit. */
export function fixed(value, digits) {
  const style = { minimumFractionDigits: digits, maximumFractionDigits: digits, roundingMode: "halfEven" };
  return new Intl.NumberFormat("en", { ...style, useGrouping: false }).format(value.toFixed(60));
}

export function byteSize(bytes) {
  if (bytes < 1000) return counted(bytes, "byte");
  return bytes < 999_950 ? `${fixed(bytes / 1e3, 1)} kB` : `${fixed(bytes / 1e6, 2)} MB`;
}

// Creates elements and formats numbers. Text always goes in as text nodes, so a name is never read as HTML.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const faint = (text) => element("span", { className: "faint" }, text);
export const clipped = (text) => element("span", { className: "clipped", title: text }, text);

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
export const percent = (share) => `${(share * 100).toFixed(1)}%`;
export const sum = (values) => values.reduce((total, value) => total + value, 0);

export function byteSize(bytes) {
  if (bytes < 1000) return counted(bytes, "byte");
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

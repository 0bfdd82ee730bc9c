// A scrolling list that has elements only for the items in view.
import { element } from "./dom.js";

const SPARE_ITEMS = 4;

/** Items are `size` pixels apart, and `make(index)` gives the element of one. */
export function virtualList(scroller, size, make, isAcross = false) {
  const [start, extent, scroll, client] = isAcross
    ? ["left", "width", "scrollLeft", "clientWidth"]
    : ["top", "height", "scrollTop", "clientHeight"];
  const holder = scroller.appendChild(element("div", { role: "none", style: "min-height: 1px" }));
  const items = new Map();
  let count = 0;

  function fill() {
    const first = Math.max(0, Math.floor(scroller[scroll] / size) - SPARE_ITEMS);
    const end = Math.min(count, Math.ceil((scroller[scroll] + scroller[client]) / size) + SPARE_ITEMS);
    for (const [index, item] of items) {
      if (index >= first && index < end) continue;
      item.remove();
      items.delete(index);
    }
    for (let index = end - 1; index >= first; index--) {
      if (items.has(index)) continue;
      items.set(index, holder.insertBefore(make(index), items.get(index + 1) ?? null));
      items.get(index).style[start] = `${index * size}px`;
    }
  }

  scroller.onscroll = fill;
  new ResizeObserver(fill).observe(scroller);
  return {
    items,
    reset(newCount) {
      count = newCount;
      items.clear();
      holder.replaceChildren();
      holder.style[extent] = `${count * size}px`;
      fill();
    },
    /** Scrolls an item and its two neighbours into view. An item that was far away is centred. */
    reveal(index) {
      const [earliest, latest] = [(index + 2) * size - scroller[client], (index - 1) * size];
      const nearest = Math.min(Math.max(scroller[scroll], earliest), latest);
      scroller[scroll] = Math.abs(nearest - scroller[scroll]) > 3 * size ? (earliest + latest) / 2 : nearest;
      fill();
    },
  };
}

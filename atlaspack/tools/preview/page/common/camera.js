// A canvas that pans and zooms. It works in device pixels. Zoom levels from 1 up are whole
// numbers, so every pixel of the art is equally wide.
import { element, rounded } from "./dom.js";

const ZOOMS = [1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
const LARGEST_FIT = 8;
const DRAG_PIXELS = 4;
const WHEEL_NOTCH = 40;

/**
 * Of the handlers, `draw(context)` and then `drawOver(context)` paint it. `hover` and `click` get a canvas
 * position, or null when the pointer leaves.
 * `grab` gets the position where a drag began, and may return `{ move, end }` to take it instead of panning.
 */
export function newCamera(canvas, controls, handlers) {
  const context = canvas.getContext("2d");
  const level = element("button", { className: "level", title: "Fit (0)", onclick: reset });
  const camera = { zoom: 1, pan: { x: 0, y: 0 }, isFitted: true, handlers, fit, reset, zoomBy, redraw };
  controls.append(
    element("button", { ariaLabel: "Zoom out", title: "Zoom out (-)", onclick: () => zoomBy(-1) }, "−"),
    level,
    element("button", { ariaLabel: "Zoom in", title: "Zoom in (+)", onclick: () => zoomBy(1) }, "+"),
  );

  /** Takes the zoom at which everything would just fit, unless the user has chosen one. */
  function fit(room) {
    if (camera.isFitted)
      camera.zoom = room < 1 ? room : Math.floor(Math.min(room, LARGEST_FIT * devicePixelRatio));
  }

  function reset() {
    Object.assign(camera, { isFitted: true, pan: { x: 0, y: 0 } });
    redraw();
  }

  function zoomBy(way, around = { x: canvas.width / 2, y: canvas.height / 2 }) {
    const { zoom, pan } = camera;
    const next = (way > 0 ? ZOOMS.find((z) => z > zoom) : ZOOMS.findLast((z) => z < zoom)) ?? zoom;
    const [x, y] = [around.x - canvas.width / 2, around.y - canvas.height / 2];
    camera.pan = { x: x + ((pan.x - x) * next) / zoom, y: y + ((pan.y - y) * next) / zoom };
    Object.assign(camera, { zoom: next, isFitted: false });
    redraw();
  }

  function redraw() {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (!width || !height) return;
    if (width !== canvas.width || height !== canvas.height) Object.assign(canvas, { width, height });
    context.clearRect(0, 0, width, height);
    handlers.draw(context);
    handlers.drawOver?.(context);
    level.textContent = `${camera.isFitted ? "Fit " : ""}${rounded(camera.zoom * 100, 0)}%`;
  }

  function positionOf(event) {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: (event.clientX - left) * devicePixelRatio, y: (event.clientY - top) * devicePixelRatio };
  }

  let press = null;
  canvas.onpointerdown = (event) => {
    if (event.button > 2 || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    press = { from: positionOf(event), pan: camera.pan, isDrag: event.button > 0 };
  };
  canvas.onpointermove = (event) => {
    const at = positionOf(event);
    if (!press) return handlers.hover(at);
    if (!event.isPrimary) return;
    const [x, y] = [at.x - press.from.x, at.y - press.from.y];
    if (!press.isDrag) {
      if (Math.hypot(x, y) <= DRAG_PIXELS * devicePixelRatio) return;
      Object.assign(press, { isDrag: true, taken: handlers.grab?.(press.from, event.shiftKey) });
    }
    if (press.taken) return press.taken.move(at);
    Object.assign(camera, { isFitted: false, pan: { x: press.pan.x + x, y: press.pan.y + y } });
    redraw();
  };
  canvas.onpointerup = (event) => {
    if (!event.isPrimary) return;
    const [isClick, taken] = [press && !press.isDrag, press?.taken];
    press = null;
    taken?.end();
    if (isClick) handlers.click(positionOf(event));
  };
  canvas.onpointercancel = () => (press = null);
  canvas.oncontextmenu = (event) => event.preventDefault(); // the right button pans
  canvas.onpointerleave = () => handlers.hover(null);

  let scrolled = 0; // a touchpad sends many small wheel events
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      scrolled += event.deltaMode ? event.deltaY * WHEEL_NOTCH : event.deltaY;
      if (Math.abs(scrolled) < WHEEL_NOTCH) return;
      zoomBy(-scrolled, positionOf(event));
      scrolled = 0;
    },
    { passive: false },
  );
  new ResizeObserver(redraw).observe(canvas);
  return camera;
}

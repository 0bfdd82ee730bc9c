// Zooming a frame multiplies the density of the screen inside it.
async function play({ densities }) {
  const shown = [];
  for (const density of densities) {
    const frame = document.createElement("iframe");
    frame.style.zoom = density;
    frame.srcdoc = '<link rel="stylesheet" href="out/atlas.css"><span class="atlas play-spin"></span>';
    await new Promise((resolve) => (document.body.appendChild(frame).onload = resolve));
    const span = frame.contentDocument.querySelector("span");
    const page = frame.contentWindow.getComputedStyle(span).backgroundImage.match(/atlas[^/]*png/)[0];
    shown.push([frame.contentWindow.devicePixelRatio, page, span.offsetWidth, span.getAnimations().length]);
  }
  return { shown };
}

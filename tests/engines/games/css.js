async function play({ code, pages, places, moments }) {
  document.body.append(document.createRange().createContextualFragment(code));
  await new Promise((resolve) => (document.querySelector("body link").onload = resolve));
  const manual = [...document.querySelectorAll("span")].map((span) => {
    const seen = [span.offsetWidth, span.offsetHeight, span.getAnimations().length];
    span.remove();
    return seen;
  });
  for (const [label, [x, y]] of Object.entries(places)) {
    const [name, ms] = moments[label] ?? [label];
    const span = document.body.appendChild(document.createElement("span"));
    span.classList.add("atlas", name.replaceAll(" ", "-"));
    span.style.cssText = `position: absolute; left: ${x}px; top: ${y}px; image-rendering: pixelated`;
    for (const animation of span.getAnimations()) {
      animation.pause();
      animation.currentTime = ms;
    }
  }
  await Promise.all(pages.map((src) => Object.assign(new Image(), { src }).decode()));
  return { manual };
}

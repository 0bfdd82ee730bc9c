// What the games in this folder share. Each defines play(), which reports what its engine drew and played.

/** Runs the manual's lines with `given` in scope, and returns the variables named in `wanted`. */
function runManual(code, given, wanted) {
  code = code.replace(/^import (\{.*\}) from "\.(\/.*)";$/gm, 'const $1 = await import(location.origin + "$2");');
  const AsyncFunction = (async () => {}).constructor;
  return AsyncFunction(...Object.keys(given), `${code}\nreturn { ${wanted} };`)(...Object.values(given));
}

/** What is shown in each of `span` milliseconds. */
function watch(span, shown, passOneMillisecond) {
  return Array.from({ length: span }, (_, now) => {
    const frame = shown();
    passOneMillisecond(now);
    return frame;
  });
}

/** A sprite of a PixiAtlas or a PhaserAtlas that stands still on this frame. */
function spriteOn(atlas, name) {
  const frame = atlas.findFrame(name);
  const { set, animation, orientation, frames } = atlas.sequences.find((each) => each.frames.includes(frame));
  const sprite = Object.assign(atlas.createSprite(set, animation, orientation), { speed: 0 });
  sprite.seek(frames.indexOf(frame));
  return sprite;
}

function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

/** From now on WebGL has only this kind of compressed texture, such as "bptc", or none at all. */
function pretendDevice(kind) {
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    const real = (prototype.realGetExtension ??= prototype.getExtension);
    prototype.getExtension = function (name) {
      return name.includes("compress") && !name.includes(`_${kind}`) ? null : real.call(this, name);
    };
  }
}

/** Calls `draw` for each run on its device, and adds which of the atlas's files were fetched. */
async function onEachDevice(runs, draw) {
  const seen = [];
  for (const run of runs) {
    pretendDevice(run.device);
    performance.clearResourceTimings();
    const result = await draw(run);
    const fetched = performance.getEntriesByType("resource").map(({ name }) => name.split("/").pop());
    seen.push({ ...result, fetched: fetched.filter((name) => /\.(ktx2?|dds|png)$/.test(name)) });
  }
  return { runs: seen };
}

// For each run, the JavaScript runtime loads an atlas, and the manual's code draws the run's poses.

/** Each gives `add(sprite)`, which returns a view that can be rotated and scaled, and `render()`. */
const RENDERERS = {
  async canvas(code, atlas, { width, height }) {
    const { draw } = await runManual(code, { atlas }, "draw");
    const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
    const sprites = [];
    function render() {
      context.clearRect(0, 0, width, height);
      for (const sprite of sprites) draw(context, sprite);
      return context.canvas.toDataURL();
    }
    return { add: (sprite) => sprites.push(sprite), render };
  },

  async pixi(code, atlas, { width, height, background }) {
    const app = new PIXI.Application();
    await app.init({
      width,
      height,
      background,
      backgroundAlpha: background ? 1 : 0,
      preference: "webgl",
      autoStart: false,
    });
    const { viewOf } = await runManual(code, { atlas }, "viewOf");
    return {
      add: (sprite, scale, angle) => Object.assign(app.stage.addChild(viewOf(sprite)), { scale, angle }),
      render: () => (app.render(), app.canvas.toDataURL()),
    };
  },

  async phaser(code, atlas, { width, height, background, renderer }) {
    const { loadPages, addView } = await runManual(code, { atlas }, "loadPages, addView");
    const look = background
      ? { backgroundColor: background, antialiasGL: false }
      : { transparent: true, antialias: false };
    const scene = await new Promise((resolve) => {
      const scene = {
        preload() {
          loadPages(this);
        },
        create() {
          resolve(this);
        },
      };
      new Phaser.Game({
        type: Phaser[renderer],
        width,
        height,
        scene,
        ...look,
        audio: { noAudio: true },
        banner: false,
      });
    });
    return {
      add(sprite, scale, angle) {
        addView(scene, sprite).destroy(); // it must stop following the sprite
        addView(scene, sprite).setScale(scale).setAngle(angle);
      },
      render: () => new Promise((resolve) => scene.renderer.snapshot((image) => resolve(image.src))),
      stop: () => scene.game.loop.stop(),
    };
  },
};

function show(sprite, name) {
  const frame = sprite.atlas.findFrame(name);
  const { set, animation, orientation, frames } = sprite.atlas.sequences.find((each) =>
    each.frames.includes(frame),
  );
  sprite.select(set, animation, orientation);
  sprite.seek(frames.indexOf(frame));
}

async function play({ engine, code, runs, ...scene }) {
  const { Atlas, Sprite } = await import("/atlaspack.js");
  const seen = [];
  for (const { url, poses } of runs) {
    const atlas = await Atlas.load(url);
    const { add, render, stop } = await RENDERERS[engine](code, atlas, scene);
    const [{ set, animation, orientation }] = atlas.sequences;
    const sprites = poses.map(() => new Sprite(atlas, set, animation, orientation));
    poses.forEach(({ scale, degrees }, n) => add(sprites[n], scale, degrees));
    // Each view first shows another frame in another place, since it has to follow its sprite.
    let picture;
    for (const shift of [1, 0]) {
      for (const [n, sprite] of sprites.entries()) {
        const { name, x, y } = poses[(n + shift) % poses.length];
        show(Object.assign(sprite, { x, y }), name);
      }
      picture = await render();
    }
    stop?.();
    seen.push({ picture });
  }
  return { runs: seen };
}

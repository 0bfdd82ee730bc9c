// The manual's PixiAtlas or PhaserAtlas plays a fight on the engine's own clock, and draws the hero in poses.

/** Each gives the manual's variables, `add(sprite)`, `tick()` for 10 ms of the engine's loop, and `render()`. */
const ENGINES = {
  async pixi({ code, width, height }) {
    const app = new PIXI.Application();
    await app.init({ width, height, preference: "webgl", backgroundAlpha: 0, autoStart: false });
    const ticker = Object.assign(PIXI.Ticker.shared, { autoStart: false, lastTime: 0 });
    ticker.stop();
    let now = 0;
    return {
      ...(await runManual(code, { app }, "atlas, hero")),
      add: (sprite) => app.stage.addChild(sprite.view),
      tick: () => ticker.update((now += 10)),
      render: async () => (app.render(), app.canvas.toDataURL()),
    };
  },

  async phaser({ code, width, height, renderer }) {
    const { Level } = await runManual(code, {}, "Level");
    const scene = await new Promise((resolve) => {
      class Observed extends Level {
        create() {
          super.create();
          this.hero.speed = 0;
          resolve(this);
        }
      }
      const quiet = { transparent: true, antialias: false, audio: { noAudio: true }, banner: false };
      new Phaser.Game({ type: Phaser[renderer], width, height, scene: Observed, ...quiet });
    });
    scene.game.loop.stop();
    scene.hero.speed = 1;
    let now = 0;
    const step = (ms) => scene.game.step((now += ms), ms);
    return {
      atlas: scene.atlas,
      hero: scene.hero,
      add: (sprite) => sprite.view,
      tick: () => step(10),
      render: () => new Promise((resolve) => (scene.renderer.snapshot(({ src }) => resolve(src)), step(0))),
    };
  },
};

async function play({ engine, poses, ...scene }) {
  const { atlas, hero, add, tick, render } = await ENGINES[engine](scene);
  const log = [];
  let now = 0;
  const run = (ms) => {
    for (const end = now + ms; now < end;) {
      now += 10;
      tick();
      if (!hero.view.destroyed && hero.overlaps("hit", dummy, "hurt")) log.push(`${now} hits`);
    }
  };
  const dummy = atlas.createSprite("dummy", "stand");
  [hero.x, hero.view.y, dummy.view.x, dummy.y] = [30, 30, 40, 30];
  hero.onEvent = (sprite, event) => log.push(`${now} ${event} ${sprite.sequence.data.damage}`);
  hero.onCompleted = (sprite, animation) => log.push(`${now} ${animation}, then ${sprite.animation}`);
  hero.play("attack");
  run(70);
  hero.speed = 2;
  hero.play("attack");
  hero.x = 100;
  run(30);

  const spark = atlas.createSprite("hero", "attack", "E");
  spark.onEvent = () => (log.push(`${now} destroyed`), spark.view.destroy());
  spark.onCompleted = () => log.push("played on");
  hero.speed = 0;
  run(100);
  dummy.view.destroy();
  hero.view.destroy();

  const posed = [];
  for (const { frame, view } of poses) {
    const sprite = spriteOn(atlas, "hero/walk_e1.png");
    const { set, animation, orientation } = atlas.sequences.find(({ frames }) =>
      frames.includes(atlas.findFrame(frame)),
    );
    sprite.select(set, animation, orientation);
    sprite.seek(sprite.sequence.frames.indexOf(atlas.findFrame(frame)));
    Object.assign(add(sprite), { x: 36, y: 36 }, view);
    posed.push({ picture: await render(), box: sprite.box("hit"), point: sprite.point("tip") });
    sprite.view.destroy();
  }
  return { log, posed };
}

async function play({ code, renderer, loads, places, spans, width, height }) {
  const { Level } = code ? await runManual(code, {}, "Level") : { Level: Phaser.Scene };
  const scene = await new Promise((resolve) => {
    class Observed extends Level {
      preload() {
        super.preload?.();
        for (const [method, ...parameters] of loads) this.load[method](...parameters);
      }

      create() {
        super.create?.();
        this.scene.pause(); // the test alone moves the clock
        resolve(this);
      }
    }
    // Not pixelArt, with which the Canvas renderer draws everything half a pixel larger.
    const look = { transparent: true, antialias: false, roundPixels: false };
    const quiet = { audio: { noAudio: true }, banner: false };
    new Phaser.Game({ type: Phaser[renderer], width, height, scene: Observed, ...look, ...quiet });
  });

  // Aseprite's frames are keyed by number, and carry their names along.
  const nameOf = (frame) => frame.customData.filename ?? frame.name;
  const frames = {};
  for (const key of scene.textures.getTextureKeys()) {
    const texture = scene.textures.get(key);
    for (const name of texture.getFrameNames()) frames[nameOf(texture.get(name))] = texture.get(name);
  }
  function film(sprite, span) {
    const shown = watch(span, () => nameOf(sprite.frame), (now) => sprite.anims.update(now, 1));
    sprite.destroy();
    return shown;
  }
  const seen = { played: mapValues(spans, (span, key) => film(scene.add.sprite(0, 0).play(key), span)) };
  if (scene.hero) seen.hero = film(scene.hero, 1000);

  for (const [name, [x, y]] of Object.entries(places)) {
    const image = scene.add.image(x, y, frames[name].texture.key, frames[name].name);
    if (!frames[name].customPivot) image.setOrigin(0);
  }
  if (frames["ui/panel.png"].scale9 && renderer === "WEBGL") {
    const panel = scene.make.nineslice({ key: "atlas", frame: "ui/panel.png" }, false);
    seen.panel = [panel.leftWidth, panel.topHeight, panel.rightWidth, panel.bottomHeight];
  }
  seen.normalMaps = scene.textures.get("atlas").dataSource.length;
  seen.picture = await new Promise((resolve) => scene.renderer.snapshot((image) => resolve(image.src)));
  scene.game.loop.stop();
  return seen;
}

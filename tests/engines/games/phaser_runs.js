// For each run, Phaser loads an atlas with the run's code and draws the run's poses over its background.
async function play({ runs, width, height, background }) {
  const look = { backgroundColor: background, mipmapFilter: "LINEAR_MIPMAP_LINEAR", antialiasGL: false };
  const quiet = { audio: { noAudio: true }, banner: false };
  const game = new Phaser.Game({ type: Phaser.WEBGL, width, height, ...look, ...quiet });
  await new Promise((resolve) => game.events.once("ready", resolve));
  const { renderer } = game;
  return onEachDevice(runs, async ({ code, poses }) => {
    renderer.compression = renderer.getCompressedTextures(); // as at the start of a game, which is slow
    const { Level } = await runManual(code, {}, "Level");
    const scene = await new Promise((resolve) => {
      class Observed extends Level {
        create() {
          resolve(this);
        }
      }
      game.scene.add("level", Observed, true);
    });
    for (const { name, x, y, scale } of poses) scene.add.image(x, y, "atlas", name).setOrigin(0).setScale(scale);
    const picture = await new Promise((resolve) => renderer.snapshot((image) => resolve(image.src)));
    game.scene.remove("level");
    game.textures.remove("atlas");
    game.cache.json.remove("atlas");
    return { picture };
  });
}

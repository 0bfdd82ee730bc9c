// For each run, Phaser loads an atlas with the run's code and draws the run's poses over its background.
function play({ runs, width, height, background }) {
  return onEachDevice(runs, async ({ code, poses }) => {
    const { Level } = await runManual(code, {}, "Level");
    const scene = await new Promise((resolve) => {
      class Observed extends Level {
        create() {
          resolve(this);
        }
      }
      const look = { backgroundColor: background, mipmapFilter: "LINEAR_MIPMAP_LINEAR", antialiasGL: false };
      const quiet = { audio: { noAudio: true }, banner: false };
      new Phaser.Game({ type: Phaser.WEBGL, width, height, scene: Observed, ...look, ...quiet });
    });
    for (const { name, x, y, scale } of poses) scene.add.image(x, y, "atlas", name).setOrigin(0).setScale(scale);
    const picture = await new Promise((resolve) => scene.renderer.snapshot((image) => resolve(image.src)));
    scene.game.loop.stop();
    return { picture };
  });
}

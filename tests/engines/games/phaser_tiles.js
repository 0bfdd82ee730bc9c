// Runs the manual's scene, and draws its map at each zoom with smooth filtering.
async function play({ code, zooms, width, height, background }) {
  const { Level } = await runManual(code, {}, "Level");
  const scene = await new Promise((resolve) => {
    class Observed extends Level {
      create() {
        super.create();
        resolve(this);
      }
    }
    const look = { backgroundColor: background, antialias: true, antialiasGL: false, roundPixels: false };
    const quiet = { audio: { noAudio: true }, banner: false };
    new Phaser.Game({ type: Phaser.WEBGL, width, height, scene: Observed, ...look, ...quiet });
  });
  const pictures = [];
  for (const zoom of zooms) {
    scene.ground.setScale(zoom);
    pictures.push(await new Promise((resolve) => scene.renderer.snapshot((image) => resolve(image.src))));
  }
  scene.game.loop.stop();
  return { pictures };
}

// For each run, PixiJS loads an atlas with the run's code and draws the run's poses over its background.
function play({ runs, width, height, background }) {
  const library = [...document.scripts].find((script) => script.text.includes("PixiJS - v")).text;
  return onEachDevice(runs, async ({ code, poses }) => {
    const PIXI = Function(`${library}\nreturn PIXI;`)(); // it asks the device only once, and caches assets
    PIXI.Assets.setPreferences({ preferWorkers: false }); // a worker's requests are not seen from here
    const app = new PIXI.Application();
    await app.init({ width, height, background, backgroundAlpha: background ? 1 : 0, preference: "webgl", autoStart: false });
    const { atlas } = await runManual(code, { app, PIXI }, "atlas: typeof atlas === 'object' && atlas");
    const frameView = atlas ? (name) => spriteOn(atlas, name).view : PIXI.Sprite.from;
    app.stage.removeChildren();
    for (const { name, x, y, scale, degrees } of poses) {
      Object.assign(app.stage.addChild(frameView(name)), { x, y, scale, angle: degrees });
    }
    app.render();
    const picture = app.canvas.toDataURL();
    app.destroy();
    return { picture };
  });
}

async function play({ code, source, places, spans, width, height }) {
  const app = new PIXI.Application();
  await app.init({ width, height, preference: "webgl", backgroundAlpha: 0, autoStart: false });
  const seen = {};
  if (code) {
    const { hero, animated } = await runManual(code, { app }, "hero, animated");
    const film = (sprite, span) => {
      const onTicker = { deltaTime: 60 / 1000 };
      sprite.autoUpdate = false;
      return watch(span, () => sprite.texture.label, () => sprite.update(onTicker));
    };
    seen.hero = film(hero, spans["hero/walk/E"]);
    seen.played = mapValues(spans, (span, key) => film(animated(key), span));
    app.stage.removeChildren();
  } else {
    await PIXI.Assets.load(source);
  }
  for (const [name, [x, y]] of Object.entries(places)) {
    app.stage.addChild(PIXI.Sprite.from(name)).position.set(x, y);
  }
  const frame = new PIXI.Rectangle(0, 0, width, height);
  // Read back over black, because what the renderer holds is premultiplied.
  seen.overBlack = await app.renderer.extract.base64({ target: app.stage, frame, clearColor: "#000" });
  seen.picture = await app.renderer.extract.base64({ target: app.stage, frame });
  const panel = new PIXI.NineSliceSprite(PIXI.Texture.from("ui/panel.png"));
  seen.panel = [panel.leftWidth, panel.topHeight, panel.rightWidth, panel.bottomHeight];
  seen.panelSize = [panel.texture.width, panel.texture.height];
  return seen;
}

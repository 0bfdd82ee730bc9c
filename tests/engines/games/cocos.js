async function play({ code, plists, pages, places, width, height }) {
  const canvas = Object.assign(document.createElement("canvas"), { id: "game", width, height });
  document.body.append(canvas);
  cc.initDebugSetting();
  cc.setup("game");
  new cc.Application();
  const director = cc.Director.getInstance();
  director.setDisplayStats(false);
  await new Promise((resolve) => cc.Loader.preload([...plists, ...pages].map((src) => ({ src })), resolve));

  const scene = cc.Scene.create();
  const { hero, walk } = await runManual(code, { plists, scene }, "hero, walk");
  director.runWithScene(scene);
  director.mainLoop();
  const shown = () => `hero/walk_e${walk.findIndex((frame) => hero.isFrameDisplayed(frame)) + 1}.png`;
  const seen = { hero: watch(1000, shown, () => director.getScheduler().update(1 / 1000)) };
  hero.removeFromParent();

  for (const [name, [x, y]] of Object.entries(places)) {
    const sprite = cc.Sprite.createWithSpriteFrameName(name);
    sprite.setAnchorPoint(cc.p(0, 1));
    sprite.setPosition(x, height - y);
    scene.addChild(sprite);
  }
  director.mainLoop();
  return { ...seen, picture: canvas.toDataURL() };
}

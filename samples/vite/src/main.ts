import * as PIXI from "pixi.js";
import { PixiAtlas } from "./atlaspack.js";
import type { Names } from "./names";

async function main() {
  PIXI.TextureStyle.defaultOptions.scaleMode = "nearest";
  const app = new PIXI.Application();
  await app.init({ width: 400, height: 320, background: "darkseagreen" });
  document.body.append(app.canvas);

  const atlas = new PixiAtlas<Names>(PIXI, await PIXI.Assets.load("data/atlas.json"));
  const knight = atlas.createSprite("knight/sword", "walk", "E");
  knight.view.position.set(200, 240); // of the anchor, between his feet
  knight.view.scale.set(4);
  const hitBox = new PIXI.Graphics();
  app.stage.addChild(knight.view, hitBox);

  const steps = document.querySelector("output")!;
  knight.onEvent = (_, event) => {
    if (event === "footstep") steps.value = String(Number(steps.value) + 1);
  };
  knight.onCompleted = () => knight.play("walk");
  app.canvas.onpointerdown = () => knight.play("fire");
  app.canvas.onpointermove = ({ offsetX, offsetY }) =>
    knight.face(knight.nearestOrientation(offsetX - knight.x, offsetY - knight.y));
  app.ticker.add(() => {
    const box = knight.box("hit");
    hitBox.clear();
    if (box) hitBox.rect(box.x, box.y, box.w, box.h).stroke("red");
  });
}

main();

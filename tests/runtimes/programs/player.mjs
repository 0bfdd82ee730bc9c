// Answers the commands of playback.toml with the JavaScript runtime.
import { readFileSync } from "node:fs";

import { Atlas, AtlasFormatError, Sprite } from "./atlaspack.js";

// Node's own fetch reads no files. The browser tests use the real one.
globalThis.fetch = async (path) => new Response(readFileSync(path));

const numbers = (values) =>
  Object.values(values)
    .map((value) => Number(value.toPrecision(6)))
    .join(",");
const flag = (isSet, name) => (isSet ? ` ${name}` : "");
const sizeOf = ({ w, h }) => `${w}x${h}`;
const turns = (piece) => flag(piece.rotated, "rotated") + flag(piece.flipped, "flipped");
const each = (items, describe) => [...items].map(describe).join("");
const chunks = (flat, size) =>
  Array.from({ length: flat.length / size }, (_, i) => flat.slice(i * size, (i + 1) * size));

let atlas,
  sprite,
  kept,
  then,
  trigger,
  reaction,
  ended = [],
  heard = [];

function use(loaded) {
  const { pages, frames, sequences, scale, premultiplied } = (atlas = loaded);
  const counts = `pages=${pages.length} frames=${frames.length} sequences=${sequences.length}`;
  return `${counts} scale=${scale}${flag(premultiplied, "premultiplied")}`;
}

function describeFrame({ page, pieces, offset, size, anchor, nineSlice, points }) {
  const [only] = pieces.length === 1 ? pieces : [{ rectangle: [0, 0, 0, 0] }];
  return (
    `page=${page} rectangle=${numbers(only.rectangle)} offset=${numbers(offset)} size=${sizeOf(size)}` +
    ` anchor=${numbers(anchor)}${turns(only)}${nineSlice ? ` nine_slice=${numbers(nineSlice)}` : ""}` +
    each(points, ([name, point]) => ` ${name}=${numbers(point)}`)
  );
}

function describeMesh({ vertices, uvs, triangles }) {
  const corners = chunks(vertices, 2).map((vertex, i) => numbers([...vertex, uvs[2 * i], uvs[2 * i + 1]]));
  return [...corners, "|", ...chunks(triangles, 3).map(numbers)].join(" ");
}

function state(accepted = true) {
  const calls = ended.length ? ` calls=${ended.length}:${ended.at(-1)}` : "";
  const count = heard.length - ended.length;
  const events = count ? ` events=${count}: ${heard.slice(0, 8).join(" ")}` : "";
  [ended, heard] = [[], []];
  return (
    `${accepted ? "" : "refused "}${sprite.animation} ${sprite.frameNumber} ${sprite.frame.name}` +
    `${flag(sprite.justCompleted, "completed")}${flag(sprite.finished, "finished")}${calls}${events}`
  );
}

const commands = {
  load: async (path) => use(await Atlas.load(path)),
  parse: (path) => use(Atlas.parse(readFileSync(path, "utf8"))),
  page(number) {
    const { file, size, companions } = atlas.pages[number];
    return `${file} ${sizeOf(size)}${each(companions, ([suffix, file]) => ` ${suffix}=${file}`)}`;
  },
  textures(number, companion) {
    const textures = companion
      ? atlas.pages[number].companionTextures.get(companion)
      : atlas.pages[number].textures;
    return `${textures.length}:${each(textures, ({ encoding, file }) => ` ${encoding}=${file}`)}`;
  },
  pieces(name) {
    const { page, pieces } = atlas.findFrame(name);
    return `page=${page}${each(pieces, (p) => ` | ${numbers(p.rectangle)} at ${numbers(p.offset)}${turns(p)}`)}`;
  },
  seamless: (name) => describeMesh(atlas.findFrame(name).seamlessMesh),
  shapes(name) {
    const { boxes, outline } = atlas.findFrame(name);
    return `boxes:${each(boxes, ([name, box]) => ` ${name}=${numbers(box)}`)} outline:${each(outline, (at) => ` ${numbers(at)}`)}`;
  },
  frame: (name) => atlas.findFrame(name) && describeFrame(atlas.findFrame(name)),
  frame_at: (set, animation, orientation, number) =>
    atlas.frameAt(set, animation, orientation, Number(number))?.name,
  sprite(...names) {
    [sprite, then, trigger] = [new Sprite(atlas, ...names), null, null];
    sprite.onCompleted = (sprite, animation) => {
      ended.push(animation);
      heard.push("|");
      if (then) sprite.play(then, true);
    };
    sprite.onEvent = (sprite, event) => {
      heard.push(`${event}@${sprite.frameNumber}`);
      if (event === trigger) sprite.play(reaction, true);
    };
    return state();
  },
  then: (animation) => ((then = animation), state()),
  on: (...names) => (([trigger, reaction] = names), state()),
  keep: () => ((kept = sprite), state()),
  overlaps: (box, otherBox) => (sprite.overlaps(box, kept, otherBox) ? "yes" : "no"),
  box: (name) => sprite.box(name) && numbers(sprite.box(name)),
  outline: () => sprite.outline().map(numbers).join(" ") || null,
  data(name) {
    const value = sprite.sequence.data[name];
    return value === undefined
      ? null
      : typeof value === "string"
        ? `text <${value}>`
        : `${typeof value} ${value}`;
  },
  play: (animation) => state(sprite.play(animation)),
  restart: (animation) => state(sprite.play(animation, true)),
  face: (orientation) => state(sprite.face(orientation)),
  set: (set) => state(sprite.changeSet(set)),
  select: (...names) => state(sprite.select(...names)),
  update: (ms) => state(sprite.update(Number(ms))),
  run: (ms, count) => each(Array(Number(count)), () => (sprite.update(Number(ms)), sprite.frameNumber)),
  move: (x, y) => numbers(Object.assign(sprite, { x: Number(x), y: Number(y) }).drawPosition()),
  point: (name) => sprite.point(name) && numbers(sprite.point(name)),
  nearest: (dx, dy) => sprite.nearestOrientation(Number(dx), Number(dy)),
};

for (const line of readFileSync(0, "utf8").trim().split("\n")) {
  const [command, ...words] = line.split("\t");
  try {
    console.log("%s", (await commands[command](...words)) ?? "none");
  } catch (error) {
    if (error instanceof RangeError && command === "sprite") console.log("none");
    else if (error instanceof AtlasFormatError || error.cause?.code === "ENOENT")
      console.log("error:", error.message);
    else throw error;
  }
}

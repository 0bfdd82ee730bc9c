/*
atlaspack.js: plays atlaspack atlases. One ES module with no dependencies; reads the `json`, `pixi` and
`phaser` formats.

In PixiJS 8 with `-f pixi`, and in Phaser with `-f phaser`, a sprite draws and updates itself:

    const atlas = new PixiAtlas(PIXI, await PIXI.Assets.load("data/atlas.json"));
    const knight = atlas.createSprite("knight/blaster", "idle", "S");
    app.stage.addChild(knight.view);

    const atlas = new PhaserAtlas(scene, "atlas"); // after scene.load.multiatlas("atlas", ...)
    const knight = atlas.createSprite("knight/blaster", "idle", "S");

Anywhere else, the game updates and draws its sprites, as the rest of this manual shows.

Loading:

    import { Atlas, Sprite } from "./atlaspack.js";

    const atlas = await Atlas.load("data/atlas.json"); // or Atlas.parse(json), with a bundler or in Node.js
    const knight = new Sprite(atlas, "knight/blaster", "idle", "S");
    const beetle = new Sprite(atlas, "beetle", "walk", "right");
    [knight.x, knight.y, beetle.x, beetle.y] = [160, 120, 150, 120];
    knight.onEvent = (sprite, event) => playSound(event); // such as "footstep"

On every tick of the game:

    knight.play("walk"); // changes nothing if it is walking already
    knight.face(knight.nearestOrientation(dx, dy));
    knight.update(elapsedMs);
    const muzzle = knight.point("muzzle"); // null if this frame has no such point
    if (beetle.overlaps("hit", knight, "hurt")) health -= Number(beetle.sequence.data.damage ?? 1);

A frame is one piece, unless --pieces has split it. Each way of drawing below is right for both, and for
rotated and flipped frames. Only PixiJS can draw an atlas that was built with --alpha premultiply.

Drawing on a canvas:

    const pages = await Promise.all(atlas.pages.map(async (page) => {
      const image = new Image();
      image.src = page.file;
      await image.decode();
      return image;
    }));

    function draw(context, { frame, x, y }) {
      const left = Math.floor(x - frame.anchor.x), top = Math.floor(y - frame.anchor.y);
      for (const { rectangle: area, rotated, flipped, offset, size } of frame.pieces) {
        context.save();
        context.translate(left + offset.x, top + offset.y);
        if (flipped) context.transform(-1, 0, 0, 1, size.w, 0);
        if (rotated) context.transform(0, -1, 1, 0, 0, size.h);
        context.drawImage(pages[frame.page], area.x, area.y, area.w, area.h, 0, 0, area.w, area.h);
        context.restore();
      }
    }

A canvas fades an edge that falls between pixels. So to rotate a split frame, or to scale it by a
fraction, draw it on a spare canvas first.

Drawing in PixiJS 8 from the `json` format, with app.stage.addChild(viewOf(knight)):

    const alphaMode = atlas.premultiplied ? "premultiplied-alpha" : "premultiply-alpha-on-upload";
    const textures = await Promise.all(
      atlas.pages.map((page) => PIXI.Assets.load({ src: page.file, data: { alphaMode } })),
    );
    const geometries = new Map(atlas.frames.map((frame) => {
      const { vertices, uvs, triangles } = frame.seamlessMesh;
      return [frame, new PIXI.MeshGeometry({ positions: vertices, uvs, indices: triangles })];
    }));

    function viewOf(sprite) {
      const view = new PIXI.Mesh({ geometry: geometries.get(sprite.frame) });
      view.onRender = () => {
        view.geometry = geometries.get(sprite.frame);
        view.texture = textures[sprite.frame.page];
        view.position.set(sprite.x, sprite.y);
      };
      return view;
    }

Drawing in Phaser 4.2 or later, with WebGL. Call loadPages(this) in a scene's preload, and
addView(this, knight) in its create:

    function loadPages(scene) {
      for (const page of atlas.pages) scene.load.image(page.file, page.file);
    }

    function addView(scene, sprite) {
      const view = scene.add.mesh2d(0, 0, atlas.pages[0].file, [], [], true);
      let shown = null;
      function follow() {
        view.setPosition(sprite.x, sprite.y);
        if (shown === sprite.frame) return;
        shown = sprite.frame;
        const { vertices, uvs, triangles } = shown.seamlessMesh;
        view.setTexture(atlas.pages[shown.page].file);
        view.vertices = [];
        view.indices = [];
        for (let i = 0; i < vertices.length; i += 2) {
          view.vertices.push(vertices[i], vertices[i + 1], uvs[i], uvs[i + 1]);
        }
        for (let i = 0; i < triangles.length; i += 3) view.indices.push(...triangles.subarray(i, i + 3), 0);
      }
      scene.events.on("prerender", follow);
      return view.once("destroy", () => scene.events.off("prerender", follow));
    }

Drawing in any Phaser from 3.90 on, with either renderer. When a split frame is rotated, the
background can show between its pieces:

    function loadPages(scene) {
      for (const page of atlas.pages) scene.load.image(page.file, page.file);
    }

    function addView(scene, sprite) {
      const view = scene.add.container();
      function follow() {
        const { page, anchor, pieces } = sprite.frame;
        const texture = scene.textures.get(atlas.pages[page].file);
        while (view.length < pieces.length) view.add(scene.add.image(0, 0, texture));
        view.setPosition(sprite.x, sprite.y).list.forEach((image, i) => image.setVisible(i < pieces.length));
        pieces.forEach(({ rectangle: { x, y, w, h }, rotated, flipped, offset, size }, i) => {
          const name = `${x},${y},${w},${h}`;
          if (!texture.has(name)) texture.add(name, 0, x, y, w, h);
          view.list[i].setTexture(texture.key, name).setAngle(rotated ? -90 : 0)
            .setFlip(flipped && !rotated, flipped && rotated)
            .setPosition(offset.x - anchor.x + size.w / 2, offset.y - anchor.y + size.h / 2);
        });
      }
      scene.events.on("prerender", follow);
      return view.once("destroy", () => scene.events.off("prerender", follow));
    }

Coordinates are pixels with y down, and times are milliseconds. Names are case-sensitive. If a sequence
is missing, the orientation "Default" is tried, and then the set "Default". An atlas never changes, so any
number of sprites can share it.
*/

const VERSION = 2;
const MAX_PIECES = 64;
const DEFAULT = "Default";
const MAX_CALLBACKS = 100;
const MAX_WHOLE = 2 ** 31 - 1;
const MAX_NUMBER = 1e15; // small enough that no sum of times overflows
const FILE_ROUNDING_MS = 0.0000501; // durations are written with four decimals
const MAX_DENOMINATOR = 100;

// A step such as 1000/60 is not exact in a float. So that a game with a fixed step neither runs late nor
// drifts, a frame that ends within rounding error of an update is taken to end exactly on it.
const FLOAT_ERROR = 2.5e-7; // relative: a few roundings of a 32-bit float
const MIN_ERROR_MS = 1e-9; // covers the arithmetic on doubles
const MAX_ERROR_MS = 0.05;

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ w: number, h: number }} Size */
/** @typedef {{ x: number, y: number, w: number, h: number }} Rectangle */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Insets */

/**
 * The names that an atlas takes: any text, unless TypeScript is given the `Names` of `-f names=FILE.ts`.
 * @typedef {object} Names
 * @property {string} frame
 * @property {string} set
 * @property {string} animation
 * @property {string} orientation
 * @property {string} box
 * @property {string} point
 * @property {string} event
 * @property {Record<string, string>} animationsOf By set.
 */

/**
 * A page, encoded for the GPU.
 * @typedef {object} PageTexture
 * @property {string} encoding Such as "bc7" or "astc4x4".
 * @property {string} file
 */

/**
 * One image. `Atlas.load` gives URLs that are ready to fetch. `Atlas.parse` leaves them as written.
 * @typedef {object} Page
 * @property {string} file
 * @property {Size} size
 * @property {ReadonlyMap<string, string>} companions Maps a suffix to its file.
 * @property {readonly PageTexture[]} textures
 * @property {ReadonlyMap<string, readonly PageTexture[]>} companionTextures For each suffix of `companions`.
 */

/**
 * A rectangle of a page, and where it goes in its frame.
 * @typedef {object} FramePiece
 * @property {Rectangle} rectangle The area covered on the page.
 * @property {boolean} rotated To draw, rotate it 90 degrees anticlockwise,
 * @property {boolean} flipped then mirror it left to right.
 * @property {Point} offset From the untrimmed frame's top-left corner.
 * @property {Size} size As it is drawn.
 */

/**
 * A frame as triangles, in flat arrays that are ready for WebGL.
 * @typedef {object} FrameMesh
 * @property {Float32Array} vertices x and y, in pixels from the anchor.
 * @property {Float32Array} uvs u and v: (0, 0) is the page's top left, and (1, 1) its bottom right.
 * @property {Uint32Array} triangles Three indices of vertices for each, clockwise on the screen.
 */

/**
 * The frames of one set, animation and orientation. It has at least one frame.
 * @typedef {object} Sequence
 * @property {string} set
 * @property {string} animation
 * @property {string} orientation
 * @property {string | null} next The animation that follows; null stays on the last frame.
 * @property {readonly Frame[]} frames
 * @property {readonly number[]} durations
 * @property {readonly (readonly string[])[]} events The names of each frame's events.
 * @property {Readonly<Record<string, string | number | boolean | undefined>>} data
 */

/** The text is not an atlas, is damaged, or needs a newer runtime. */
export class AtlasFormatError extends Error {
  name = "AtlasFormatError";
}

/** One picture. Its anchor, points, boxes and outline are measured from its untrimmed top-left corner. */
export class Frame {
  #pageSize;
  /** @type {FrameMesh | undefined} */
  #mesh;

  /**
   * An atlas makes its own frames.
   * @param {string} name
   * @param {unknown} json
   * @param {readonly Page[]} pages
   * @param {number} version
   */
  constructor(name, json, pages, version) {
    /** @readonly */
    this.name = name;
    /** @readonly An index into `Atlas.pages`. */
    this.page = wholeIn(json, "image");
    this.#pageSize = pages[this.page]?.size ?? fail(`there is no image ${this.page}`);
    const isSplit = version > 1 && lookUp(json, "pieces") !== undefined;
    const pieces = isSplit ? readPieces(json, this.#pageSize) : [readPiece(json, this.#pageSize)];
    /** @readonly @type {readonly FramePiece[]} At least one. They do not overlap in the frame. */
    this.pieces = pieces;
    /** @readonly Before trimming. */
    this.size = readSize(objectIn(json, "size", pieces[0].size));
    /** @readonly The top-left corner of the box around its pieces. */
    this.offset = {
      x: Math.min(...pieces.map((piece) => piece.offset.x)),
      y: Math.min(...pieces.map((piece) => piece.offset.y)),
    };
    /** @readonly */
    this.anchor = readPoint(objectIn(json, "anchor", ORIGIN));
    /** @readonly */
    this.points = mapOf(objectIn(json, "points", {}), readPoint);
    /** @readonly */
    this.boxes = mapOf(objectIn(json, "boxes", {}), readBox);
    /** @readonly @type {readonly Point[]} A convex polygon, clockwise; empty if the frame has none. */
    this.outline = listIn(json, "outline", []).map(readPoint);
    const insets = lookUp(json, "nine_slice");
    /** @readonly */
    this.nineSlice = insets === undefined ? null : readInsets(insets);
  }

  /** The frame as triangles. However it is rotated or scaled, no crack opens between its pieces. */
  get seamlessMesh() {
    return (this.#mesh ??= meshOf(this, this.#pageSize));
  }

  /**
   * Where the picture's top-left corner goes, for its anchor to be at (x, y).
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  drawPosition(x, y) {
    return { x: x - this.anchor.x + this.offset.x, y: y - this.anchor.y + this.offset.y };
  }
}

/** @type {WeakMap<Sequence, { orientation: string, angle: number }[]>} Of each sequence's animation. */
const directionsOf = new WeakMap();

/**
 * The metadata of an atlas. Make one with `load` or `parse`.
 * @template {Names} [N=Names]
 */
export class Atlas {
  #frames;
  /** @type {Map<string, Map<string, Map<string, Sequence>>>} By set, animation and orientation. */
  #sets = new Map();

  /**
   * @protected
   * @param {unknown} source
   * @param {string | null} folder Of its URL, if it has one.
   */
  constructor(source, folder) {
    const { version, scale, premultiplied, images, frames, sequences } = reading("the atlas", () =>
      readHeader(typeof source === "string" ? parseJson(source) : source),
    );
    /** @readonly */
    this.scale = scale;
    /** @readonly */
    this.premultiplied = premultiplied;
    /** @readonly @type {readonly Page[]} */
    this.pages = images.map((json, i) => reading(`image ${i}`, () => readPage(json, i, folder)));
    this.#frames = mapOf(frames, (json, name) =>
      reading(`frame "${name}"`, () => new Frame(name, json, this.pages, version)),
    );
    /** @readonly @type {readonly Frame[]} */
    this.frames = [...this.#frames.values()];
    /** @readonly @type {readonly Sequence[]} */
    this.sequences = sequences.map((json, i) =>
      reading(`sequence ${i}`, () => this.#index(readSequence(json, this.#frames))),
    );
  }

  /**
   * Fetches a JSON file. Fails with an AtlasFormatError, or with an Error if it cannot be fetched.
   * @template {Names} [N=Names]
   * @param {string | URL} url
   * @returns {Promise<Atlas<N>>}
   */
  static async load(url) {
    let text;
    try {
      const response = await fetch(url);
      if (!response.ok) throw new Error(`HTTP status ${response.status}`);
      text = await response.text();
    } catch (cause) {
      throw new Error(`${url}: cannot be read: ${messageOf(cause)}`, { cause });
    }
    const path = String(url).split(/[?#]/)[0];
    // A bundler may have turned a small file into a data URL, which is in no folder.
    const folder = /^(data|blob):/.test(path) ? "" : path.slice(0, path.lastIndexOf("/") + 1);
    return reading(String(url), () => new Atlas(text, folder));
  }

  /**
   * Reads JSON text, or the object that it parses to. Throws an AtlasFormatError.
   * @template {Names} [N=Names]
   * @param {string | object} source
   * @returns {Atlas<N>}
   */
  static parse(source) {
    return new Atlas(source, null);
  }

  /** @param {N["frame"]} name */
  findFrame(name) {
    return this.#frames.get(name) ?? null;
  }

  /**
   * @param {N["set"]} set
   * @param {N["animation"]} animation
   * @param {N["orientation"]} orientation
   */
  findSequence(set, animation, orientation = DEFAULT) {
    return this.#find(set, animation, orientation) ?? this.#find(DEFAULT, animation, orientation) ?? null;
  }

  /**
   * @param {N["set"]} set
   * @param {N["animation"]} animation
   * @param {N["orientation"]} orientation
   * @param {number} number Counting from 0.
   * @returns {Frame | null}
   */
  frameAt(set, animation, orientation, number) {
    return this.findSequence(set, animation, orientation)?.frames[number] ?? null;
  }

  /**
   * @param {string} set
   * @param {string} animation
   * @param {string} orientation
   */
  #find(set, animation, orientation) {
    const orientations = this.#sets.get(set)?.get(animation);
    return orientations?.get(orientation) ?? orientations?.get(DEFAULT);
  }

  /** @param {Sequence} sequence */
  #index(sequence) {
    const animations = this.#sets.get(sequence.set) ?? new Map();
    const orientations = animations.get(sequence.animation) ?? new Map();
    if (orientations.has(sequence.orientation)) {
      fail("it repeats the set, animation and orientation of an earlier one");
    }
    const directions = directionsOf.get(orientations.values().next().value) ?? [];
    directions.push({ orientation: sequence.orientation, angle: angleOf(sequence.orientation) });
    directionsOf.set(sequence, directions);
    orientations.set(sequence.orientation, sequence);
    this.#sets.set(sequence.set, animations.set(sequence.animation, orientations));
    return sequence;
  }
}

/**
 * Written as a method, so that a subclass of Sprite still counts as a Sprite.
 * @template Owner, Name
 * @typedef {{ call(sprite: Owner, name: Name): void }["call"]} Callback
 */

/**
 * The animation state of one game object.
 *
 * Set `x`, `y`, `onCompleted` and `onEvent` freely; the other properties are read-only. `select`, `play`,
 * `face` and `changeSet` return false, and change nothing, when the atlas has no such sequence.
 * @template {Names} [N=Names]
 * @template {N["set"]} [S=N["set"]] The sets whose animations it plays.
 */
export class Sprite {
  x = 0;
  y = 0;
  /**
   * Called with the name of the animation that ended. The sprite has already gone on to its next
   * animation, and the callback may play a different one.
   * @type {Callback<this, N["animation"]> | null}
   */
  onCompleted = null;
  /**
   * Called by `update` with the name of each event, while the sprite is on that event's frame. The
   * callback may play another animation.
   * @type {Callback<this, N["event"]> | null}
   */
  onEvent = null;
  frameNumber = 0;
  /** How long the current frame has been shown. */
  timeInFrame = 0;
  /** An animation ended during the last update. */
  justCompleted = false;
  /** The animation ended with no next one, and stays on its last frame. */
  finished = false;
  #errorMs = 0; // how far off timeInFrame may be, from the rounding of steps
  #eventsAreDue = true;

  /**
   * Throws a RangeError if the atlas has no such sequence.
   * @param {Atlas<N>} atlas
   * @param {S} set
   * @param {N["animationsOf"][S]} animation
   * @param {N["orientation"]} orientation
   */
  constructor(atlas, set, animation, orientation = DEFAULT) {
    const sequence = atlas.findSequence(set, animation, orientation);
    if (!sequence)
      throw new RangeError(`the atlas has no sequence "${set}", "${animation}", "${orientation}"`);
    /** @readonly */
    this.atlas = atlas;
    /** @type {N["set"]} As you asked for it; `sequence.set` may be "Default" instead. */
    this.set = set;
    /** As you asked for it; `sequence.orientation` may be "Default" instead. */
    this.orientation = orientation;
    this.sequence = sequence;
  }

  /** @returns {N["animation"]} */
  get animation() {
    return this.sequence.animation;
  }

  get frame() {
    return this.sequence.frames[this.frameNumber];
  }

  /**
   * Changes all three at once. Another animation starts at frame 0; the same one carries on.
   * @param {N["set"]} set
   * @param {N["animation"]} animation
   * @param {N["orientation"]} orientation
   */
  select(set, animation, orientation) {
    const sequence = this.atlas.findSequence(set, animation, orientation);
    if (!sequence) return false;
    if (animation !== this.animation) this.seek(0);
    this.set = set;
    this.orientation = orientation;
    this.sequence = sequence;
    const last = sequence.frames.length - 1;
    this.frameNumber = this.finished ? last : Math.min(this.frameNumber, last);
    return true;
  }

  /**
   * Starts an animation. The current one, even if finished, starts again only with `restart`.
   * @param {N["animationsOf"][S]} animation
   */
  play(animation, restart = false) {
    const found = this.select(this.set, animation, this.orientation);
    if (found && restart) this.seek(0);
    return found;
  }

  /**
   * Changes the orientation, keeping the frame number and the time spent in it.
   * @param {N["orientation"]} orientation
   */
  face(orientation) {
    return this.select(this.set, this.animation, orientation);
  }

  /**
   * Changes the set, keeping the frame number and the time spent in it.
   * @param {N["set"]} set
   */
  changeSet(set) {
    return this.select(set, this.animation, this.orientation);
  }

  /**
   * Jumps to a frame of the current sequence, or the nearest one that it has, and is no longer finished.
   * After a jump to the very start of a frame, the next update gives that frame's events.
   * @param {number} frameNumber
   */
  seek(frameNumber, timeInFrame = 0) {
    this.frameNumber =
      frameNumber > 0 ? Math.min(Math.floor(frameNumber), this.sequence.frames.length - 1) : 0;
    this.timeInFrame = timeInFrame > 0 && timeInFrame <= MAX_NUMBER ? timeInFrame : 0;
    this.#errorMs = 0;
    this.justCompleted = this.finished = false;
    this.#eventsAreDue = this.timeInFrame === 0;
  }

  /** Another sprite in the same state, with the same callbacks. */
  clone() {
    const animation = /** @type {any} */ (this.animation);
    const copy = Object.assign(new Sprite(this.atlas, this.set, animation, this.orientation), this);
    copy.#errorMs = this.#errorMs;
    copy.#eventsAreDue = this.#eventsAreDue;
    return /** @type {Sprite<N, S>} */ (copy);
  }

  /**
   * Advances the animation. A negative, infinite or NaN step counts as 0.
   *
   * One update calls `onEvent` and `onCompleted` at most 100 times each. After 100 completions it gives
   * no more events either, and skips whole loops at once.
   * @param {number} elapsedMs
   */
  update(elapsedMs) {
    this.justCompleted = false;
    const step = elapsedMs >= 0 && elapsedMs < Infinity ? elapsedMs : 0;
    let remaining = this.timeInFrame + step;
    let errorMs = this.#errorMs;
    // Whole milliseconds are exact.
    if (step > Math.floor(step)) errorMs = Math.min(errorMs + step * FLOAT_ERROR, MAX_ERROR_MS);
    let completions = 0;
    let checkpoint = MAX_CALLBACKS;
    let eventsLeft = MAX_CALLBACKS;
    let loopStart = null;
    let loopMs = 0;
    while (!this.finished) {
      if (this.#eventsAreDue) {
        eventsLeft = this.#giveEvents(eventsLeft);
        this.justCompleted = completions > 0; // even if the callback has played something
        continue;
      }
      const written = this.sequence.durations[this.frameNumber];
      if (remaining < written - MAX_ERROR_MS) break;
      const duration = unrounded(written);
      // Even the shortest frame takes some time, and a step of the written duration is always enough.
      const tolerance = Math.min(errorMs + MIN_ERROR_MS, duration / 2) + Math.abs(duration - written);
      if (remaining < duration - tolerance) break;
      if (remaining <= duration + tolerance) remaining = errorMs = 0;
      else remaining -= duration;
      loopMs += duration;
      if (this.frameNumber + 1 < this.sequence.frames.length) {
        this.frameNumber++;
        this.#eventsAreDue = true;
        continue;
      }
      this.#complete(++completions <= MAX_CALLBACKS);
      // Skip whole loops. Brent's cycle detection finds the loop, even after a long chain of `next`.
      if (this.sequence === loopStart) remaining %= loopMs;
      if (completions === checkpoint) {
        loopStart = this.sequence;
        loopMs = eventsLeft = 0;
        checkpoint *= 2;
      }
    }
    this.timeInFrame = this.finished ? 0 : remaining;
    this.#errorMs = errorMs;
  }

  /** Where the top-left corner of the current picture goes. */
  drawPosition() {
    return this.frame.drawPosition(this.x, this.y);
  }

  /**
   * Where a named point of the current frame is in the world.
   * @param {N["point"]} name
   */
  point(name) {
    const point = this.frame.points.get(name);
    return point ? this.inWorld(point) : null;
  }

  /**
   * Where a named box of the current frame is in the world.
   * @param {N["box"]} name
   * @returns {Rectangle | null}
   */
  box(name) {
    const { boxes, anchor } = this.frame;
    const box = boxes.get(name);
    return box ? { x: this.x - anchor.x + box.x, y: this.y - anchor.y + box.y, w: box.w, h: box.h } : null;
  }

  /** The corners of the current frame's outline in the world, clockwise; empty if it has none. */
  outline() {
    return this.frame.outline.map((corner) => this.inWorld(corner));
  }

  /**
   * Whether a box of this sprite and a box of another share some area. Boxes that only touch do not.
   * @template {Names} M
   * @param {N["box"]} box
   * @param {Sprite<M, any>} other
   * @param {M["box"]} otherBox
   * @returns {boolean}
   */
  overlaps(box, other, otherBox) {
    if (other instanceof EngineSprite) return other.overlaps(otherBox, this, box);
    const a = this.frame.boxes.get(box);
    const b = a && other.frame.boxes.get(otherBox);
    if (!a || !b) return false;
    // Not through box(), so that testing many pairs makes no garbage.
    const mine = this.frame.anchor;
    const theirs = other.frame.anchor;
    return (
      spansOverlap(this.x - mine.x + a.x, a.w, other.x - theirs.x + b.x, b.w) &&
      spansOverlap(this.y - mine.y + a.y, a.h, other.y - theirs.y + b.y, b.h)
    );
  }

  /**
   * The orientation of the current animation that is nearest to a direction, with y down. The current
   * one wins a tie, and is also returned for (0, 0) or if no orientation is a direction.
   * @param {number} dx
   * @param {number} dy
   */
  nearestOrientation(dx, dy) {
    let nearest = this.orientation;
    if (dx === 0 && dy === 0) return nearest;
    const wanted = degreesOf(dx, -dy);
    let leastDifference = Infinity;
    for (const { orientation, angle } of directionsOf.get(this.sequence) ?? []) {
      const turn = Math.abs(angle - wanted) % 360;
      const difference = Math.min(turn, 360 - turn);
      if (difference < leastDifference + (orientation === this.orientation ? 1e-9 : -1e-9)) {
        nearest = orientation;
        leastDifference = difference;
      }
    }
    return nearest;
  }

  /**
   * @protected
   * @param {Point} point
   * @returns {Point}
   */
  inWorld(point) {
    const { anchor } = this.frame;
    return { x: this.x - anchor.x + point.x, y: this.y - anchor.y + point.y };
  }

  /** @param {number} callsLeft Returned, less the calls that were made. */
  #giveEvents(callsLeft) {
    this.#eventsAreDue = false;
    const events = this.sequence.events[this.frameNumber];
    for (let i = 0; i < events.length && callsLeft > 0; i++, callsLeft--) this.onEvent?.(this, events[i]);
    return callsLeft;
  }

  /** @param {boolean} notify */
  #complete(notify) {
    const { next, animation } = this.sequence;
    this.finished = next === null || !this.play(/** @type {any} */ (next), true);
    this.justCompleted = true;
    if (!notify) return;
    this.onCompleted?.(this, animation);
    this.justCompleted = true; // the callback may have played something
  }
}

/**
 * What a sprite needs of an engine.
 * @template View
 * @typedef {object} Binding
 * @property {View} view
 * @property {(frame: Frame) => void} show
 * @property {(point: Point, frame: Frame) => Point} place From the frame's pixels to the view's parent.
 * @property {(tick: (elapsedMs: number) => void, destroyed: () => void) => void} start
 */

/**
 * A sprite that PixiJS or Phaser draws and updates, until its `view` is destroyed. `x` and `y` are the
 * view's. Points, boxes and outlines follow its scale, flip and rotation, in its parent's coordinates.
 * @template {Point} View
 * @template {Names} [N=Names]
 * @template {N["set"]} [S=N["set"]]
 * @extends {Sprite<N, S>}
 */
export class EngineSprite extends Sprite {
  /** Multiplies the engine's time. At 0 the sprite moves on only when you call `update`. */
  speed = 1;
  #binding;
  /** @type {Frame | null} */
  #shown = null;
  #isDestroyed = false;

  /**
   * `createSprite` makes one.
   * @param {Atlas<N>} atlas
   * @param {S} set
   * @param {N["animationsOf"][S]} animation
   * @param {N["orientation"]} orientation
   * @param {(first: Frame) => Binding<View>} bind
   */
  constructor(atlas, set, animation, orientation, bind) {
    super(atlas, set, animation, orientation);
    const { view, start } = (this.#binding = bind(this.frame));
    for (const axis of /** @type {const} */ (["x", "y"])) {
      Object.defineProperty(this, axis, { get: () => view[axis], set: (value) => (view[axis] = value) });
    }
    this.#show();
    start(
      (elapsedMs) => this.speed && this.update(elapsedMs * this.speed),
      () => {
        this.#isDestroyed = true;
        // A callback may have destroyed it, within a long update. Assigning would narrow the callbacks' types.
        Object.assign(this, { onEvent: null, onCompleted: null });
      },
    );
  }

  /** The engine's own object, with its origin at the anchor. */
  get view() {
    return this.#binding.view;
  }

  /** @type {Sprite<N, S>["select"]} */
  select(set, animation, orientation) {
    const found = super.select(set, animation, orientation);
    this.#show();
    return found;
  }

  /** @param {number} frameNumber */
  seek(frameNumber, timeInFrame = 0) {
    super.seek(frameNumber, timeInFrame);
    this.#show();
  }

  /** @param {number} elapsedMs */
  update(elapsedMs) {
    super.update(elapsedMs);
    this.#show();
  }

  /**
   * Of a rotated view, this is the upright rectangle around the box.
   * @param {N["box"]} name
   * @returns {Rectangle | null}
   */
  box(name) {
    const box = this.frame.boxes.get(name);
    if (!box) return null;
    const corners = [box.x, box.x + box.w].flatMap((x) =>
      [box.y, box.y + box.h].map((y) => this.inWorld({ x, y })),
    );
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    return { x, y, w: Math.max(...xs) - x, h: Math.max(...ys) - y };
  }

  /** @type {Sprite<N, S>["overlaps"]} */
  overlaps(box, other, otherBox) {
    const a = this.box(box);
    const b = a && other.box(otherBox);
    return !!a && !!b && spansOverlap(a.x, a.w, b.x, b.w) && spansOverlap(a.y, a.h, b.y, b.h);
  }

  /**
   * @protected
   * @param {Point} point
   */
  inWorld(point) {
    this.#show(); // a callback runs before its update has done so
    const { x, y } = this.#binding.place(point, this.frame);
    return { x, y };
  }

  #show() {
    if (!this.#isDestroyed && this.#shown !== this.frame) this.#binding.show((this.#shown = this.frame));
  }
}

// @ts-ignore: these types are `any` in a game that does not have the engine.
/** @typedef {typeof import("pixi.js")} Pixi */
// @ts-ignore
/** @typedef {import("pixi.js").Spritesheet} PixiSheet */
// @ts-ignore
/** @typedef {import("pixi.js").Mesh} PixiMesh */
// @ts-ignore
/** @typedef {import("phaser").Scene} PhaserScene */
// @ts-ignore
/** @typedef {import("phaser").GameObjects.Sprite} PhaserSprite */

/**
 * An atlas of the `pixi` format, which PixiJS has loaded.
 * @template {Names} [N=Names]
 * @extends {Atlas<N>}
 */
export class PixiAtlas extends Atlas {
  #pixi;
  #textures;
  /** @type {Map<Frame, PixiMesh["geometry"]>} */
  #geometries = new Map();

  /**
   * @param {Pick<Pixi, "Mesh" | "MeshGeometry" | "Texture" | "Ticker">} pixi The module will do.
   * @param {PixiSheet} sheet What `Assets.load` gave for the first page's file.
   */
  constructor(pixi, sheet) {
    super(sheet?.data, null);
    this.#pixi = pixi;
    this.#textures = [sheet, ...sheet.linkedSheets].map(
      ({ textureSource }) => new pixi.Texture({ source: textureSource }),
    );
  }

  /**
   * A sprite that plays on `Ticker.shared`. Add its `view` to a container.
   * @template {N["set"]} S
   * @param {S} set
   * @param {N["animationsOf"][S]} animation
   * @param {N["orientation"]} orientation
   * @returns {EngineSprite<PixiMesh, N, S>}
   */
  createSprite(set, animation, orientation = DEFAULT) {
    return new EngineSprite(this, set, animation, orientation, (first) => this.#bind(first));
  }

  /**
   * @param {Frame} first
   * @returns {Binding<PixiMesh>}
   */
  #bind(first) {
    const view = new this.#pixi.Mesh({ geometry: this.#geometryOf(first) });
    return {
      view,
      show: (frame) => {
        view.geometry = this.#geometryOf(frame);
        view.texture = this.#textures[frame.page];
      },
      place: ({ x, y }, { anchor }) => {
        view.updateLocalTransform();
        return view.localTransform.apply({ x: (x - anchor.x) / this.scale, y: (y - anchor.y) / this.scale });
      },
      start: (tick, destroyed) => {
        const ticker = this.#pixi.Ticker.shared;
        const onTick = () => tick(ticker.deltaMS);
        ticker.add(onTick);
        view.once("destroyed", () => {
          ticker.remove(onTick);
          destroyed();
        });
      },
    };
  }

  /**
   * Like PixiJS's own sprites, a frame has the size of its source at every scale.
   * @param {Frame} frame
   */
  #geometryOf(frame) {
    let geometry = this.#geometries.get(frame);
    if (!geometry) {
      const { vertices, uvs, triangles } = frame.seamlessMesh;
      const positions = vertices.map((length) => length / this.scale);
      geometry = new this.#pixi.MeshGeometry({ positions, uvs, indices: triangles });
      this.#geometries.set(frame, geometry);
    }
    return geometry;
  }
}

/**
 * An atlas of the `phaser` format, which a scene has loaded.
 * @template {Names} [N=Names]
 * @extends {Atlas<N>}
 */
export class PhaserAtlas extends Atlas {
  #scene;
  #texture;

  /**
   * @param {PhaserScene} scene
   * @param {string} key The one given to `load.multiatlas` or `load.texture`.
   */
  constructor(scene, key) {
    if (!scene.textures.exists(key)) throw new RangeError(`Phaser has not loaded a texture "${key}"`);
    const texture = scene.textures.get(key);
    super(texture.customData, null);
    this.#scene = scene;
    this.#texture = texture;
  }

  /**
   * A sprite that plays while the scene runs. Its `view` is in the scene already.
   * @template {N["set"]} S
   * @param {S} set
   * @param {N["animationsOf"][S]} animation
   * @param {N["orientation"]} orientation
   * @returns {EngineSprite<PhaserSprite, N, S>}
   */
  createSprite(set, animation, orientation = DEFAULT) {
    return new EngineSprite(this, set, animation, orientation, () => this.#bind());
  }

  /** @returns {Binding<PhaserSprite>} */
  #bind() {
    const { add, events } = this.#scene;
    const view = add.sprite(0, 0, this.#texture);
    return {
      view,
      show: ({ name, anchor }) => view.setFrame(name).setDisplayOrigin(anchor.x, anchor.y),
      place: ({ x, y }, { size }) => {
        const origin = { x: view.displayOriginX, y: view.displayOriginY };
        // Phaser flips a frame about its origin if it has an anchor, and otherwise about its middle.
        const axis = view.frame.customPivot ? origin : { x: size.w / 2, y: size.h / 2 };
        const across = view.flipX ? 2 * axis.x - x : x;
        const down = view.flipY ? 2 * axis.y - y : y;
        return view.getLocalTransformMatrix().transformPoint(across - origin.x, down - origin.y);
      },
      start: (tick, destroyed) => {
        /** @type {(now: number, elapsedMs: number) => void} */
        const onTick = (_, elapsedMs) => (view.active ? tick(elapsedMs) : undefined);
        events.on("update", onTick);
        view.once("destroy", () => {
          events.off("update", onTick);
          destroyed();
        });
      },
    };
  }
}

/**
 * The fraction that a duration was rounded from, such as 200/3 for 66.6667, or else the duration.
 * @param {number} written
 */
function unrounded(written) {
  if (written < 1) return written;
  const fromFps = 1000 / Math.max(1, Math.round(1000 / written));
  if (Math.abs(fromFps - written) <= FILE_ROUNDING_MS) return fromFps;
  if (Math.round(written * 10_000) % 10 === 0) return written; // fewer than four decimals
  for (let denominator = 2; denominator <= MAX_DENOMINATOR; denominator++) {
    const fraction = Math.round(written * denominator) / denominator;
    if (Math.abs(fraction - written) <= FILE_ROUNDING_MS) return fraction;
  }
  return written;
}

const COMPASS = "e ene ne nne n nnw nw wnw w wsw sw ssw s sse se ese".split(" ");
const WORDS = new Map(
  Object.entries({ right: [1, 0], up: [0, 1], back: [0, 1], left: [-1, 0], down: [0, -1], front: [0, -1] }),
);

/** @type {(x: number, y: number) => number} */
const degreesOf = (x, y) => (Math.atan2(y, x) * 180) / Math.PI;

/**
 * Degrees anticlockwise from east for `NE`, `135`, `left` or `up-left`; NaN for other names.
 * @param {string} orientation
 */
function angleOf(orientation) {
  const name = orientation.toLowerCase();
  if (COMPASS.includes(name)) return 22.5 * COMPASS.indexOf(name);
  if (/^[0-9]{1,3}$/.test(name)) return Number(name);
  let x = 0;
  let y = 0;
  for (const word of name.split("-")) {
    const way = WORDS.get(word);
    if (!way) return NaN;
    x += way[0];
    y += way[1];
  }
  return x || y ? degreesOf(x, y) : NaN;
}

/** @type {(a: number, aLength: number, b: number, bLength: number) => boolean} */
const spansOverlap = (a, aLength, b, bLength) => Math.max(a, b) < Math.min(a + aLength, b + bLength);

/**
 * Where a piece's corner lies on another piece's edge, that edge gets a vertex there too. Without it, the
 * GPU rounds the two sides differently, and single pixels of the background show through a rotated frame.
 * @param {Frame} frame
 * @param {Size} page
 * @returns {FrameMesh}
 */
function meshOf({ pieces, anchor }, page) {
  const [vertices, uvs, triangles] = /** @type {number[][]} */ ([[], [], []]);
  const corners = pieces
    .flatMap(({ offset: { x, y }, size: { w, h } }) => [
      [x, y],
      [x + w, y],
      [x + w, y + h],
      [x, y + h],
    ])
    .sort(([x, y], [otherX, otherY]) => x + y - (otherX + otherY) || x - otherX)
    .filter(([x, y], i, all) => i === 0 || x !== all[i - 1][0] || y !== all[i - 1][1]);
  for (const { rectangle, rotated, flipped, offset, size } of pieces) {
    const [right, bottom] = [offset.x + size.w, offset.y + size.h];
    const first = vertices.length / 2;
    const rim = corners.filter(([x, y]) => offset.x <= x && x <= right && offset.y <= y && y <= bottom);
    for (const [x, y] of rim) {
      const across = flipped ? right - x : x - offset.x;
      const [u, v] = rotated ? [bottom - y, across] : [across, y - offset.y];
      vertices.push(x - anchor.x, y - anchor.y);
      uvs.push((rectangle.x + u) / page.w, (rectangle.y + v) / page.h);
    }
    // A strip from the top-left corner to the bottom right, between the upper and the lower way around.
    const isUpper = rim.map(([x, y]) => y === offset.y || x === right);
    let [upper, lower] = [isUpper.indexOf(true, 1), isUpper.indexOf(false)];
    triangles.push(first, first + upper, first + lower);
    for (let i = 1; i < rim.length; i++) {
      if (i <= (isUpper[i] ? upper : lower)) continue;
      triangles.push(first + upper, first + i, first + lower);
      if (isUpper[i]) upper = i;
      else lower = i;
    }
  }
  return {
    vertices: new Float32Array(vertices),
    uvs: new Float32Array(uvs),
    triangles: new Uint32Array(triangles),
  };
}

// Reading. A member that is null counts as absent, and one with no fallback is required.

const ORIGIN = { x: 0, y: 0 };

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  throw new AtlasFormatError(message);
}

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @template T
 * @param {string} place It is put before the message of any fault.
 * @param {() => T} read
 */
function reading(place, read) {
  try {
    return read();
  } catch (error) {
    throw error instanceof AtlasFormatError ? new AtlasFormatError(`${place}: ${error.message}`) : error;
  }
}

/** @type {(value: unknown) => value is Record<string, unknown>} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(owner: unknown, key: string) => unknown} */
const lookUp = (owner, key) =>
  isObject(owner) && Object.hasOwn(owner, key) ? (owner[key] ?? undefined) : undefined;

/** @type {(owner: unknown, key: string, fallback?: object) => Record<string, unknown>} */
function objectIn(owner, key, fallback) {
  const value = lookUp(owner, key) ?? fallback;
  return isObject(value) ? value : fail(`"${key}" must be an object`);
}

/** @type {(owner: unknown, key: string, fallback?: unknown[]) => unknown[]} */
function listIn(owner, key, fallback) {
  const value = lookUp(owner, key) ?? fallback;
  return Array.isArray(value) ? value : fail(`"${key}" must be a list`);
}

/** @type {(owner: unknown, key: string, fallback?: string) => string} */
function textIn(owner, key, fallback) {
  const value = lookUp(owner, key) ?? fallback;
  return typeof value === "string" ? value : fail(`"${key}" must be text`);
}

/** @type {(owner: unknown, key: string) => boolean} */
function flagIn(owner, key) {
  const value = lookUp(owner, key) ?? false;
  return typeof value === "boolean" ? value : fail(`"${key}" must be true or false`);
}

/** @type {(owner: unknown, key: string, fallback?: number) => number} */
function numberIn(owner, key, fallback) {
  const value = lookUp(owner, key) ?? fallback;
  if (typeof value === "number" && Math.abs(value) <= MAX_NUMBER) return value;
  return fail(`"${key}" must be a number from -1e15 to 1e15`);
}

/** @type {(owner: unknown, key: string, fallback?: number) => number} */
function positiveIn(owner, key, fallback) {
  const value = numberIn(owner, key, fallback);
  return value > 0 ? value : fail(`"${key}" must be above 0`);
}

/** @type {(owner: unknown, key: string, least?: number, fallback?: number) => number} */
function wholeIn(owner, key, least = 0, fallback) {
  const value = numberIn(owner, key, fallback);
  if (Number.isInteger(value) && value >= least && value <= MAX_WHOLE) return value;
  return fail(`"${key}" must be a whole number from ${least} to ${MAX_WHOLE}`);
}

/**
 * @template T
 * @param {Record<string, unknown>} members
 * @param {(json: unknown, name: string) => T} read
 * @returns {ReadonlyMap<string, T>}
 */
function mapOf(members, read) {
  return new Map(Object.entries(members).map(([name, json]) => [name, read(json, name)]));
}

/** @type {(json: unknown) => Point} */
const readPoint = (json) => ({ x: numberIn(json, "x"), y: numberIn(json, "y") });

/** @type {(json: unknown) => Size} */
const readSize = (json) => ({ w: wholeIn(json, "w", 1), h: wholeIn(json, "h", 1) });

/** @type {(json: unknown) => Rectangle} */
function readBox(json) {
  const [x, y, w, h] = ["x", "y", "w", "h"].map((key) => numberIn(json, key));
  return w >= 0 && h >= 0 ? { x, y, w, h } : fail("a box cannot have a negative size");
}

/** @type {(json: unknown) => Insets} */
function readInsets(json) {
  const [left, top, right, bottom] = ["left", "top", "right", "bottom"].map((key) => wholeIn(json, key));
  return { left, top, right, bottom };
}

/** @type {(text: string) => unknown} */
function parseJson(text) {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    return fail(`cannot be parsed: ${messageOf(error).replace(/\s+/g, " ")}`);
  }
}

/** @param {unknown} file */
function readHeader(file) {
  // The pixi format has the native one under this key, and the phaser format has it in its first texture.
  const textures = lookUp(file, "textures");
  const json = lookUp(Array.isArray(textures) ? textures[0] : file, "atlaspack") ?? file;
  if (lookUp(json, "format") !== "atlaspack") fail("not in atlaspack's json, pixi or phaser format");
  const version = wholeIn(json, "version", 1);
  if (version > VERSION) fail(`version ${version} is newer than this runtime, which reads up to ${VERSION}`);
  return {
    version,
    scale: positiveIn(json, "scale", 1),
    premultiplied: flagIn(json, "premultiplied"),
    images: listIn(json, "images"),
    frames: objectIn(json, "frames"),
    sequences: listIn(json, "sequences", []),
  };
}

/** @type {(json: unknown, position: number, folder: string | null) => Page} */
function readPage(json, position, folder) {
  /** @type {(owner: unknown, key: string) => string} */
  function urlIn(owner, key) {
    const file = textIn(owner, key);
    // --image-url may have made it absolute, or added a query and escapes. A bare # or % is part of a name.
    if (folder === null || /^(\/|[a-z][a-z0-9+.-]*:)/i.test(file)) return file;
    return folder + file.replace(/#|%(?![0-9a-f]{2})/gi, encodeURIComponent);
  }
  /** @type {(owner: unknown, key: string) => PageTexture[]} */
  const texturesIn = (owner, key) =>
    listIn(owner, key, []).map((item) => ({ encoding: textIn(item, "encoding"), file: urlIn(item, "file") }));

  if (wholeIn(json, "id", 0, position) !== position) fail('"id" must be its position in the list of images');
  const companions = objectIn(json, "companions", {});
  const bySuffix = objectIn(json, "companion_textures", {});
  return {
    file: urlIn(json, "file"),
    size: readSize(json),
    companions: mapOf(companions, (_, suffix) => urlIn(companions, suffix)),
    textures: texturesIn(json, "textures"),
    companionTextures: mapOf(companions, (_, suffix) => texturesIn(bySuffix, suffix)),
  };
}

/** @type {(json: unknown, page: Size) => FramePiece} */
function readPiece(json, page) {
  const area = objectIn(json, "rectangle");
  const [x, y, { w, h }] = [wholeIn(area, "x"), wholeIn(area, "y"), readSize(area)];
  if (x + w > page.w || y + h > page.h) fail("its rectangle runs off the page");
  const rotated = flagIn(json, "rotated");
  return {
    rectangle: { x, y, w, h },
    rotated,
    flipped: flagIn(json, "flipped"),
    offset: readPoint(objectIn(json, "offset", ORIGIN)),
    size: rotated ? { w: h, h: w } : { w, h },
  };
}

/** @type {(frame: unknown, page: Size) => FramePiece[]} */
function readPieces(frame, page) {
  const size = readSize(objectIn(frame, "size"));
  const listed = listIn(frame, "pieces");
  if (lookUp(frame, "rectangle") !== undefined) fail("it has both a rectangle and pieces");
  if (listed.length < 2 || listed.length > MAX_PIECES)
    fail(`a split frame must have from 2 to ${MAX_PIECES} pieces`);
  /** @type {Rectangle[]} */
  const boxes = [];
  return listed.map((json, position) =>
    reading(`piece ${position}`, () => {
      const [piece, offset] = [readPiece(json, page), objectIn(json, "offset")];
      const box = { x: wholeIn(offset, "x"), y: wholeIn(offset, "y"), ...piece.size };
      if (box.x + box.w > size.w || box.y + box.h > size.h) fail("it runs off the frame");
      const other = boxes.findIndex(
        ({ x, y, w, h }) => spansOverlap(x, w, box.x, box.w) && spansOverlap(y, h, box.y, box.h),
      );
      if (other >= 0) fail(`it overlaps piece ${other} in the frame`);
      boxes.push(box);
      return piece;
    }),
  );
}

/** @type {(step: unknown) => string[]} */
function readEvents(step) {
  return listIn(step, "events", []).map((name) =>
    typeof name === "string" ? name : fail("an event must be text"),
  );
}

/** @type {(sequence: unknown) => Sequence["data"]} */
function readData(sequence) {
  const data = Object.create(null); // so that "constructor" is a name like any other
  for (const [name, value] of Object.entries(objectIn(sequence, "data", {}))) {
    const isValid = typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
    data[name] = isValid ? value : fail(`data "${name}" must be text, a number, true or false`);
  }
  return data;
}

/** @type {(json: unknown, frames: ReadonlyMap<string, Frame>) => Sequence} */
function readSequence(json, frames) {
  const steps = listIn(json, "frames");
  if (!steps.length) fail("it has no frames");
  const names = steps.map((step) => textIn(step, "frame"));
  return {
    set: textIn(json, "set", DEFAULT),
    animation: textIn(json, "animation", DEFAULT),
    orientation: textIn(json, "orientation", DEFAULT),
    next: lookUp(json, "next") === undefined ? null : textIn(json, "next"),
    frames: names.map((name) => frames.get(name) ?? fail(`there is no frame "${name}"`)),
    durations: steps.map((step) => positiveIn(step, "duration")),
    events: steps.map(readEvents),
    data: readData(json),
  };
}

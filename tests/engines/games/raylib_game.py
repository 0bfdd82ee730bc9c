"""Runs the manual's raylib program, in Python or in C, on a clock of its own. Saves the window after each of
three ticks, and then has the program's draw_sprite draw every frame."""

import ctypes
import json
import sys
from pathlib import Path

import pyray as rl
import raylib
from atlaspack_runtime import Atlas, Sprite

TICK_SECONDS = 0.125
poses, shots = json.loads(sys.argv[2]), []


def sprite_at(atlas, name, x, y):
    frame = atlas.find_frame(name)
    sequence = next(each for each in atlas.sequences if frame in each.frames)
    sprite = Sprite(atlas, sequence.set, sequence.animation, sequence.orientation)
    sprite.x, sprite.y = x, y
    sprite.update(sum(sequence.durations[: sequence.frames.index(frame)]))
    return sprite


def draw_every_frame():
    atlas = Atlas.load("assets/atlas.json")
    pages = [rl.load_texture(page.file) for page in atlas.pages]
    target = rl.load_render_texture(640, 480)  # the window has no alpha
    rl.begin_texture_mode(target)
    rl.clear_background(rl.BLANK)
    for name, (x, y) in poses.items():
        draw_sprite(pages, sprite_at(atlas, name, x, y))
    rl.end_texture_mode()
    image = rl.load_image_from_texture(target.texture)
    rl.image_flip_vertical(image)
    rl.export_image(image, "frames.png")


def should_close():
    if len(shots) == 3:
        draw_every_frame()
    return len(shots) == 3


def end_drawing():
    rl.rl_draw_render_batch_active()
    shots.append(f"window{len(shots)}.png")
    rl.export_image(rl.load_image_from_screen(), shots[-1])
    raylib.EndDrawing()


if sys.argv[1] == "python":
    program = {}

    def draw_sprite(pages, sprite):
        program["draw_sprite"](pages, sprite)

    rl.window_should_close, rl.end_drawing, rl.get_frame_time = (
        should_close,
        end_drawing,
        lambda: TICK_SECONDS,
    )
    exec(Path("manual.py").read_text(encoding="utf-8"), program)
else:
    # The package's extension holds all of raylib, and the C program is linked with it here.
    ctypes.CDLL(raylib._raylib_cffi.__file__, ctypes.RTLD_GLOBAL)
    library = ctypes.CDLL("./manual.so")

    def draw_sprite(pages, sprite):
        textures = raylib.ffi.new("Texture2D[]", pages)
        position = ctypes.c_double(sprite.x), ctypes.c_double(sprite.y)
        number = sprite.atlas.sequences.index(sprite.sequence)
        ms = ctypes.c_double(sum(sprite.sequence.durations[: sprite.frame_number]))
        library.draw_pose(bytes(raylib.ffi.buffer(textures)), number, ms, *position)

    callbacks = ctypes.CFUNCTYPE(ctypes.c_bool)(should_close), ctypes.CFUNCTYPE(None)(end_drawing)
    sys.exit(library.run(*callbacks, ctypes.c_float(TICK_SECONDS)))

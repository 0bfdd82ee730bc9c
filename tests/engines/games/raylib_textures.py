"""Loads the DDS textures as the manual says, and saves each mip level as OpenGL has it."""

import ctypes
from pathlib import Path

import pyray as rl
import raylib

GL_TEXTURE_2D, GL_RGBA, GL_UNSIGNED_BYTE = 0xDE1, 0x1908, 0x1401


class Texture(ctypes.Structure):
    _fields_ = [(name, ctypes.c_int) for name in ("id", "width", "height", "mipmaps", "format")]


ctypes.CDLL(raylib._raylib_cffi.__file__, ctypes.RTLD_GLOBAL)
load_bc3, gl = ctypes.CDLL("./manual.so").load_bc3, ctypes.CDLL("libGL.so.1")
load_bc3.restype = Texture

rl.init_window(64, 64, "Textures")
textures = {"rgba8": rl.load_texture("assets/atlas.rgba8.dds"), "bc3": load_bc3(b"assets/atlas.bc3.dds")}
for encoding, texture in textures.items():
    gl.glBindTexture(GL_TEXTURE_2D, texture.id)
    for level in range(texture.mipmaps):
        area = max(1, texture.width >> level) * max(1, texture.height >> level)
        pixels = ctypes.create_string_buffer(4 * area)
        gl.glGetTexImage(GL_TEXTURE_2D, level, GL_RGBA, GL_UNSIGNED_BYTE, pixels)
        Path(f"{encoding}-{level}.rgba").write_bytes(pixels.raw)

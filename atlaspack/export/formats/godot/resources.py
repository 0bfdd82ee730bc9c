"""What the three kinds of Godot resource have in common: quoting, and the textures that Godot loads."""

from atlaspack.export.textures import TextureSupport, in_container

_ESCAPES = {ord("\\"): "\\\\", ord('"'): '\\"'} | {code: f"\\u{code:04x}" for code in range(32)}

GODOT_TEXTURES = TextureSupport(
    engine="Godot",
    # It takes ASTC in KTX 1 for HDR, which few phones have, and then unpacks it to 8 bytes a pixel.
    loads=in_container("ktx", ["bc3", "bc7", "etc2", "rgba8"])
    + in_container("ktx2", ["bc3", "bc7", "etc2", "astc4x4"])
    + in_container("dds", ["bc3", "bc7", "rgba8"]),
    alpha=None,
)


def quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def texture_line(file: str, resource_id: str) -> str:
    return f'[ext_resource type="Texture2D" path={quoted(file)} id="{resource_id}"]'

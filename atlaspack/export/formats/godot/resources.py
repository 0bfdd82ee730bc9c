"""What Godot's resources have in common: quoting, and the textures that Godot loads."""

from collections.abc import Iterator
from json.encoder import encode_basestring
from typing import NamedTuple

from atlaspack.export.base import normal_map_suffix
from atlaspack.export.textures import TextureSupport, in_container, with_texture_as_pages
from atlaspack.records import Atlas, Page
from atlaspack.util.geometry import Point

GODOT_TEXTURES = TextureSupport(
    engine="Godot",
    # It takes ASTC in KTX 1 for HDR, which few phones have, and then unpacks it to 8 bytes a pixel.
    loads=in_container("ktx", ["bc3", "bc7", "etc2", "rgba8"])
    + in_container("ktx2", ["bc3", "bc7", "etc2", "astc4x4"])
    + in_container("dds", ["bc3", "bc7", "rgba8"]),
    alpha=None,
    plain=in_container("ktx2", ["bc3", "bc7", "etc2"]),  # many releases refuse their sRGB formats
)


class PageTexture(NamedTuple):
    files: list[str]  # lines that must come before any sub-resource
    sections: list[str]
    reference: str


def quoted(text: str) -> str:
    return encode_basestring(text)  # Godot reads all of JSON's escapes


def vector(point: Point) -> str:
    return f"Vector2({point.x}, {point.y})"


def atlas_metadata(atlas: Atlas) -> Iterator[str]:
    yield f"metadata/scale = {float(atlas.scale)}"
    yield f"metadata/premultiplied = {str(with_texture_as_pages(atlas).premultiplied).lower()}"


def texture_line(file: str, resource_id: str) -> str:
    return f'[ext_resource type="Texture2D" path={quoted(file)} id="{resource_id}"]'


def page_texture(page: Page, number: int, is_lit: bool = True) -> PageTexture:
    """With its normal map, if it is to be lit. Both are in the first encoding that Godot loads."""
    first, reference = next(iter(page.textures), None), f'ExtResource("page_{number}")'
    files = [texture_line(first.file if first else page.file, f"page_{number}")]
    if not (is_lit and (suffix := normal_map_suffix(page))):
        return PageTexture(files=files, sections=[], reference=reference)
    normals = page.companions[suffix]
    if first:
        normals = next(
            t.file for t in page.companion_textures[suffix] if t._replace(file=first.file) == first
        )
    sections = [
        f'\n[sub_resource type="CanvasTexture" id="lit_{number}"]',
        f"diffuse_texture = {reference}",
        f'normal_texture = ExtResource("normals_{number}")',
    ]
    files.append(texture_line(normals, f"normals_{number}"))
    return PageTexture(files=files, sections=sections, reference=f'SubResource("lit_{number}")')

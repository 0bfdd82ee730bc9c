"""Answers the commands of playback.toml with the Python runtime."""

import sys
from pathlib import Path

from atlaspack_runtime import Atlas, Sprite


def numbers(values):
    return ",".join(f"{value:g}" for value in values)


def summary(atlas):
    counts = f"pages={len(atlas.pages)} frames={len(atlas.frames)} sequences={len(atlas.sequences)}"
    return f"{counts} scale={atlas.scale:g}" + (" premultiplied" if atlas.premultiplied else "")


def describe_page(page):
    companions = "".join(f" {suffix}={file}" for suffix, file in page.companions.items())
    return f"{page.file} {page.size.w}x{page.size.h}{companions}"


def describe_frame(f):
    return (
        f"page={f.page} rectangle={numbers(f.rectangle)} offset={numbers(f.offset)}"
        f" size={f.size.w}x{f.size.h} anchor={numbers(f.anchor)}"
        + (" rotated" if f.rotated else "")
        + (" flipped" if f.flipped else "")
        + (f" nine_slice={numbers(f.nine_slice)}" if f.nine_slice else "")
        + "".join(f" {name}={numbers(point)}" for name, point in f.points.items())
    )


def describe_textures(page, companion=None):
    textures = page.companion_textures[companion] if companion else page.textures
    return f"{len(textures)}:" + "".join(f" {texture.encoding}={texture.file}" for texture in textures)


def describe_pieces(frame):
    return f"page={frame.page}" + "".join(
        f" | {numbers(piece.rectangle)} at {numbers(piece.offset)}"
        + (" rotated" if piece.rotated else "")
        + (" flipped" if piece.flipped else "")
        for piece in frame.pieces
    )


def describe_mesh(mesh):
    corners = [numbers(vertex + uv) for vertex, uv in zip(mesh.vertices, mesh.uvs, strict=True)]
    return " ".join([*corners, "|", *map(numbers, mesh.triangles)])


class Player:
    def state(self, accepted=True):
        sprite, ended, self.ended = self.sprite, self.ended, []
        return (
            ("" if accepted else "refused ")
            + f"{sprite.animation} {sprite.frame_number} {sprite.frame.name}"
            + (" completed" if sprite.just_completed else "")
            + (" finished" if sprite.finished else "")
            + (f" calls={len(ended)}:{ended[-1]}" if ended else "")
        )

    def on_completed(self, sprite, animation):
        self.ended.append(animation)
        if self.then:
            sprite.play(self.then, restart=True)

    def number_after(self, elapsed_ms):
        self.sprite.update(elapsed_ms)
        return str(self.sprite.frame_number)

    def answer(self, command, *a):
        match command:
            case "load" | "parse":
                self.atlas = Atlas.load(a[0]) if command == "load" else Atlas.parse(Path(a[0]).read_bytes())
                return summary(self.atlas)
            case "page":
                return describe_page(self.atlas.pages[int(a[0])])
            case "textures":
                return describe_textures(self.atlas.pages[int(a[0])], *a[1:])
            case "pieces":
                return describe_pieces(self.atlas.find_frame(a[0]))
            case "mesh":
                return describe_mesh(self.atlas.find_frame(a[0]).mesh)
            case "frame":
                frame = self.atlas.find_frame(a[0])
                return describe_frame(frame) if frame else "none"
            case "frame_at":
                return self.atlas[a[0], a[1], a[2], int(a[3])].name
            case "sprite":
                self.sprite, self.then, self.ended = Sprite(self.atlas, *a), None, []
                self.sprite.on_completed = self.on_completed
            case "then":
                self.then = a[0]
            case "play" | "restart":
                return self.state(self.sprite.play(a[0], restart=command == "restart"))
            case "face":
                return self.state(self.sprite.face(a[0]))
            case "set":
                return self.state(self.sprite.change_set(a[0]))
            case "select":
                return self.state(self.sprite.select(*a))
            case "update":
                self.sprite.update(float(a[0]))
            case "run":
                return "".join(self.number_after(float(a[0])) for _ in range(int(a[1])))
            case "move":
                self.sprite.x, self.sprite.y = map(float, a)
                return numbers(self.sprite.draw_position())
            case "point":
                point = self.sprite.point(a[0])
                return numbers(point) if point else "none"
            case "nearest":
                return self.sprite.nearest_orientation(*map(float, a))
            case _:
                raise ValueError(command)
        return self.state()


player = Player()
for line in sys.stdin:
    words = line.rstrip("\n").split("\t")
    try:
        print(player.answer(*words))
    except (ValueError, OSError) as error:
        print("error:", error)
    except KeyError:
        if words[0] not in ("sprite", "frame_at"):
            raise
        print("none")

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


def describe_shapes(frame):
    boxes = "".join(f" {name}={numbers(box)}" for name, box in frame.boxes.items())
    return f"boxes:{boxes} outline:" + "".join(f" {numbers(corner)}" for corner in frame.outline)


def describe_value(value):
    if isinstance(value, bool):
        return f"boolean {str(value).lower()}"
    return "none" if value is None else f"text <{value}>" if isinstance(value, str) else f"number {value:g}"


class Player:
    def state(self, accepted=True):
        sprite, ended, heard, self.ended, self.heard = self.sprite, self.ended, self.heard, [], []
        events = len(heard) - len(ended)
        return (
            ("" if accepted else "refused ")
            + f"{sprite.animation} {sprite.frame_number} {sprite.frame.name}"
            + (" completed" if sprite.just_completed else "")
            + (" finished" if sprite.finished else "")
            + (f" calls={len(ended)}:{ended[-1]}" if ended else "")
            + (f" events={events}: {' '.join(heard[:8])}" if events else "")
        )

    def on_completed(self, sprite, animation):
        self.ended.append(animation)
        self.heard.append("|")
        if self.then:
            sprite.play(self.then, restart=True)

    def on_event(self, sprite, event):
        self.heard.append(f"{event}@{sprite.frame_number}")
        if event == self.trigger:
            sprite.play(self.reaction, restart=True)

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
            case "seamless":
                return describe_mesh(self.atlas.find_frame(a[0]).seamless_mesh)
            case "shapes":
                return describe_shapes(self.atlas.find_frame(a[0]))
            case "frame":
                frame = self.atlas.find_frame(a[0])
                return describe_frame(frame) if frame else "none"
            case "frame_at":
                return self.atlas[a[0], a[1], a[2], int(a[3])].name
            case "sprite":
                self.sprite, self.then, self.ended = Sprite(self.atlas, *a), None, []
                self.sprite.on_completed, self.sprite.on_event = self.on_completed, self.on_event
                self.trigger, self.heard = None, []
            case "on":
                self.trigger, self.reaction = a
            case "keep":
                self.kept = self.sprite
            case "overlaps":
                return "yes" if self.sprite.overlaps(a[0], self.kept, a[1]) else "no"
            case "box":
                box = self.sprite.box(a[0])
                return numbers(box) if box else "none"
            case "outline":
                return " ".join(map(numbers, self.sprite.outline())) or "none"
            case "data":
                return describe_value(self.sprite.sequence.data.get(a[0]))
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

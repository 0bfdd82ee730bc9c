"""Plays the sample atlas with pygame-ce. Arrows walk, Space fires, Tab changes weapon, Escape quits.

    pip install . pygame-ce
    python samples/demos/demo.py [ATLAS] [--keys right,up+right,tab,space] [--screenshot FILE]

--keys holds each step's keys for a fifth of a second, prints what happens, and quits.
"""

import argparse
import math
from collections.abc import Iterator
from pathlib import Path

import pygame

from atlaspack.runtime import Atlas, Frame, FramePiece, Sprite

WIDTH, HEIGHT, TILE = 320, 192, 32
GROUND = ("..*...:.~~", ".....*:..~", "*.....:...", "::::::::::", "...*..:..*", "~~....:...")
TILES = {".": "grass", "*": "flowers", ":": "paving", "~": "water"}
WALK_SPEED, BEETLE_SPEED, BULLET_SPEED = 0.0625, 0.02, 0.25  # pixels a millisecond
SCRIPT_TICK_MS, TICKS_PER_STEP = 20, 10


def cut_out(page: pygame.Surface, piece: FramePiece) -> pygame.Surface:
    picture = page.subsurface(piece.rectangle)
    if piece.rotated:
        picture = pygame.transform.rotate(picture, 90)
    return pygame.transform.flip(picture, piece.flipped, False)


def load_pictures(atlas: Atlas) -> dict[Frame, list[pygame.Surface]]:
    """One picture for each piece of a frame."""
    pages = [pygame.image.load(page.file).convert_alpha() for page in atlas.pages]
    return {frame: [cut_out(pages[frame.page], piece) for piece in frame.pieces] for frame in atlas.frames}


class Game:
    def __init__(self, atlas: Atlas) -> None:
        self.atlas, self.pictures = atlas, load_pictures(atlas)
        self.sprites: list[Sprite] = []
        self.knight = self.add(128, 112, "knight/sword", "idle", "S")
        self.beetle = self.add(40, 150, "beetle", "walk", "right")
        self.chest = self.add(250, 84, "chest", "close")
        self.add(208, 50, "coin", "spin")
        self.add(270, 164, "props", "rock")
        self.add(36, 64, "props", "tree")
        self.add(80, 80, "props", "tree")
        self.bullets: list[tuple[pygame.Vector2, pygame.Vector2]] = []  # position and direction
        self.heading = pygame.Vector2(0, 1)
        self.held: set[int] = set()

    def add(self, x: float, y: float, set: str, animation: str, orientation: str = "Default") -> Sprite:
        sprite = Sprite(self.atlas, set, animation, orientation)
        sprite.x, sprite.y = x, y
        self.sprites.append(sprite)
        return sprite

    def press(self, key: int) -> None:
        knight = self.knight
        self.held.add(key)
        if key == pygame.K_TAB:
            knight.change_set("knight/blaster" if knight.set == "knight/sword" else "knight/sword")
        if key == pygame.K_SPACE and knight.play("fire", restart=True) and (muzzle := knight.point("muzzle")):
            self.bullets.append((pygame.Vector2(muzzle), self.heading))
            print(f"shot from {muzzle.x:.1f} {muzzle.y:.1f}")

    def steer_knight(self, elapsed_ms: float) -> None:
        knight = self.knight
        if knight.animation not in ("idle", "walk"):
            return  # the atlas returns to "idle" after "fire" and "been hit"
        dx = (pygame.K_RIGHT in self.held) - (pygame.K_LEFT in self.held)
        dy = (pygame.K_DOWN in self.held) - (pygame.K_UP in self.held)
        knight.play("walk" if dx or dy else "idle")
        knight.face(knight.nearest_orientation(dx, dy))
        if dx or dy:
            self.heading = pygame.Vector2(dx, dy).normalize()
            knight.x = min(max(knight.x + self.heading.x * WALK_SPEED * elapsed_ms, 0), WIDTH)
            knight.y = min(max(knight.y + self.heading.y * WALK_SPEED * elapsed_ms, 0), HEIGHT)

    def steer_beetle(self, elapsed_ms: float) -> None:
        beetle, jaws = self.beetle, self.beetle.point("jaws")
        beetle.x += (1 if beetle.orientation == "right" else -1) * BEETLE_SPEED * elapsed_ms
        if jaws and self.knight_is_near(*jaws, 8):
            self.knight.play("been hit")
            beetle.face("left" if beetle.orientation == "right" else "right")
        elif not 30 < beetle.x < 170:
            beetle.face("right" if beetle.x < 100 else "left")

    def knight_is_near(self, x: float, y: float, distance: float) -> bool:
        return math.hypot(x - self.knight.x, y - self.knight.y) < distance

    def update(self, elapsed_ms: float) -> None:
        self.steer_knight(elapsed_ms)
        self.steer_beetle(elapsed_ms)
        self.chest.play("open" if self.knight_is_near(self.chest.x, self.chest.y, 40) else "close")
        for sprite in self.sprites:
            sprite.update(elapsed_ms)
        step = BULLET_SPEED * elapsed_ms
        self.bullets = [(at + way * step, way) for at, way in self.bullets if at.length() < 2 * WIDTH]

    def draw(self, screen: pygame.Surface) -> None:
        def put(frame: Frame, x: float, y: float) -> None:
            left, top = math.floor(x - frame.anchor.x), math.floor(y - frame.anchor.y)
            for piece, picture in zip(frame.pieces, self.pictures[frame], strict=True):
                screen.blit(picture, (left + piece.offset.x, top + piece.offset.y))

        for row, marks in enumerate(GROUND):
            for column, mark in enumerate(marks):
                put(self.atlas["tiles", TILES[mark], "Default", 0], column * TILE, row * TILE)
        for sprite in sorted(self.sprites, key=lambda sprite: sprite.y):
            put(sprite.frame, sprite.x, sprite.y)
        for at, _ in self.bullets:
            put(self.atlas["props", "bullet", "Default", 0], at.x, at.y)


def real_ticks() -> Iterator[float]:
    clock = pygame.Clock()
    while True:
        yield clock.tick(60)


def scripted_ticks(script: str, knight: Sprite) -> Iterator[float]:
    for step in script.split(","):
        keys = [pygame.key.key_code(name) for name in step.split("+") if name]
        for key in keys:
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))
        yield from [SCRIPT_TICK_MS] * TICKS_PER_STEP
        for key in keys:
            pygame.event.post(pygame.Event(pygame.KEYUP, key=key))
        print(f"{knight.set} {knight.animation} {knight.orientation} at {knight.x:.1f} {knight.y:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("atlas", nargs="?", default=Path(__file__).resolve().parents[1] / "data/atlas.json")
    parser.add_argument("--keys")
    parser.add_argument("--screenshot")
    options = parser.parse_args()

    pygame.display.init()
    pygame.display.set_caption("atlaspack: arrows walk, Space fires, Tab changes weapon")
    screen = pygame.display.set_mode((WIDTH, HEIGHT), pygame.SCALED | pygame.RESIZABLE)
    game = Game(Atlas.load(options.atlas))
    for elapsed_ms in real_ticks() if options.keys is None else scripted_ticks(options.keys, game.knight):
        for event in pygame.event.get():
            if event.type == pygame.KEYDOWN:
                game.press(event.key)
            elif event.type == pygame.KEYUP:
                game.held.discard(event.key)
            elif event.type == pygame.QUIT:
                game.press(pygame.K_ESCAPE)
        if pygame.K_ESCAPE in game.held:
            break
        game.update(elapsed_ms)
        game.draw(screen)
        pygame.display.flip()
    if options.screenshot:
        pygame.image.save(screen, options.screenshot)


if __name__ == "__main__":
    main()

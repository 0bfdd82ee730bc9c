"""Plays the sample atlas with pygame-ce. Arrows walk, Space fires, Tab changes weapon, B shows the boxes.

    pip install . pygame-ce
    python samples/demos/demo.py [ATLAS] [--keys right,up+right,tab,space] [--screenshot FILE]

--keys holds each step's keys for a fifth of a second, prints what happens, and quits.
"""

import argparse
import math
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import pygame

from atlaspack.runtime import Atlas, Frame, FramePiece, Sprite

WIDTH, HEIGHT, TILE = 320, 192, 32
GROUND = ("..*...:.~~", ".....*:..~", "*.....:...", "::::::::::", "...*..:..*", "~~....:...")
TILES = {".": "grass", "*": "flowers", ":": "paving", "~": "water"}
WALK_SPEED, BEETLE_SPEED, BULLET_SPEED = 0.0625, 0.02, 0.25  # pixels a millisecond
SCRIPT_TICK_MS, TICKS_PER_STEP = 20, 10
FLEE_MS, FLEE_HASTE = 600, 4
FOOTPRINT_COLOR, BOX_COLORS = (60, 48, 36), {"hurt": (64, 160, 255), "hit": (255, 48, 48)}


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
        self.knight.on_event = self.on_knight_event
        self.bullets: dict[Sprite, pygame.Vector2] = {}  # each with its direction
        self.footprints: deque[tuple[float, float]] = deque(maxlen=16)
        self.fleeing_ms = 0.0  # how much longer the beetle runs away
        self.shows_boxes = False
        self.heading = pygame.Vector2(0, 1)
        self.held: set[int] = set()

    def add(self, x: float, y: float, set: str, animation: str, orientation: str = "Default") -> Sprite:
        sprite = Sprite(self.atlas, set, animation, orientation)
        sprite.x, sprite.y = x, y
        self.sprites.append(sprite)
        return sprite

    def on_knight_event(self, knight: Sprite, event: str) -> None:
        if event == "footstep":
            self.footprints.append((knight.x, knight.y))
            print(f"footstep at {knight.x:.1f} {knight.y:.1f}")

    def press(self, key: int) -> None:
        knight = self.knight
        self.held.add(key)
        if key == pygame.K_b:
            self.shows_boxes = not self.shows_boxes
        if key == pygame.K_TAB:
            knight.change_set("knight/blaster" if knight.set == "knight/sword" else "knight/sword")
        if key == pygame.K_SPACE and knight.play("fire", restart=True):
            self.shoot()

    def shoot(self) -> None:
        """The sword has a "hit" box of its own, and needs no bullet."""
        if not self.knight.box("hit") and (muzzle := self.knight.point("muzzle")):
            bullet = Sprite(self.atlas, "props", "bullet")
            bullet.x, bullet.y = muzzle
            self.bullets[bullet] = self.heading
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
        beetle = self.beetle
        self.fleeing_ms = max(self.fleeing_ms - elapsed_ms, 0)
        speed = BEETLE_SPEED * (FLEE_HASTE if self.fleeing_ms else 1)
        beetle.x += (speed if beetle.orientation == "right" else -speed) * elapsed_ms
        if not 30 < beetle.x < 170:
            beetle.face("right" if beetle.x < 100 else "left")

    def move_bullets(self, elapsed_ms: float) -> None:
        for bullet, way in list(self.bullets.items()):
            bullet.x += way.x * BULLET_SPEED * elapsed_ms
            bullet.y += way.y * BULLET_SPEED * elapsed_ms
            if math.hypot(bullet.x, bullet.y) > 2 * WIDTH:
                del self.bullets[bullet]

    def fight(self) -> None:
        """Only the frames that do harm have a "hit" box, so there is no need to ask what is playing."""
        knight, beetle = self.knight, self.beetle
        if self.fleeing_ms:
            return
        for weapon in (knight, *self.bullets):
            if weapon.overlaps("hit", beetle, "hurt"):
                self.bullets.pop(weapon, None)
                self.scare_beetle("the beetle is hit")
                return
        if beetle.overlaps("hit", knight, "hurt"):
            knight.play("been hit")
            self.scare_beetle("the knight is bitten")

    def scare_beetle(self, news: str) -> None:
        print(news)
        self.fleeing_ms = FLEE_MS
        self.beetle.face("left" if self.beetle.x < self.knight.x else "right")

    def update(self, elapsed_ms: float) -> None:
        self.steer_knight(elapsed_ms)
        self.steer_beetle(elapsed_ms)
        to_chest = math.hypot(self.chest.x - self.knight.x, self.chest.y - self.knight.y)
        self.chest.play("open" if to_chest < 40 else "close")
        for sprite in self.sprites:
            sprite.update(elapsed_ms)
        self.move_bullets(elapsed_ms)
        self.fight()

    def draw(self, screen: pygame.Surface) -> None:
        def put(frame: Frame, x: float, y: float) -> None:
            left, top = math.floor(x - frame.anchor.x), math.floor(y - frame.anchor.y)
            for piece, picture in zip(frame.pieces, self.pictures[frame], strict=True):
                screen.blit(picture, (left + piece.offset.x, top + piece.offset.y))

        for row, marks in enumerate(GROUND):
            for column, mark in enumerate(marks):
                put(self.atlas["tiles", TILES[mark], "Default", 0], column * TILE, row * TILE)
        for x, y in self.footprints:
            screen.fill(FOOTPRINT_COLOR, (math.floor(x) - 1, math.floor(y), 3, 2))
        sprites = [*sorted(self.sprites, key=lambda sprite: sprite.y), *self.bullets]
        for sprite in sprites:
            put(sprite.frame, sprite.x, sprite.y)
        for sprite in sprites if self.shows_boxes else ():
            for name, color in BOX_COLORS.items():
                if box := sprite.box(name):
                    pygame.draw.rect(screen, color, [math.floor(number) for number in box], width=1)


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
    pygame.display.set_caption("atlaspack: arrows walk, Space fires, Tab changes weapon, B shows the boxes")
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

/* The manual's raylib program as a library, whose window and clock raylib_game.py controls. */
#include <raylib.h>

static bool (*should_close)(void);
static void (*end_drawing)(void);
static float tick_seconds;

#define WindowShouldClose should_close
#define EndDrawing end_drawing
#define GetFrameTime() tick_seconds
#define main manual_main
#include "manual.c"

int run(bool (*closes)(void), void (*ends)(void), float seconds) {
    should_close = closes;
    end_drawing = ends;
    tick_seconds = seconds;
    return manual_main();
}

void draw_pose(const Texture2D *pages, int sequence_number, double ms, double x, double y) {
    ap_atlas *atlas = ap_load("assets/atlas.json", NULL);
    const ap_sequence *sequence = &atlas->sequences[sequence_number];
    ap_sprite sprite;
    ap_sprite_init(&sprite, atlas, sequence->set, sequence->animation, sequence->orientation);
    ap_sprite_update(&sprite, ms);
    sprite.x = x;
    sprite.y = y;
    draw_sprite(pages, &sprite);
    ap_free(atlas);
}

/* Plays the sample atlas with SDL2. Arrows walk, Space fires, Tab changes weapon, Escape quits.

   cc samples/demos/demo.c -Iatlaspack/runtime -o demo \
      $(pkg-config --cflags --libs libcjson sdl2 SDL2_image) -lm
   ./demo [ATLAS] [--keys right,up+right,tab,space] [--screenshot FILE]

   --keys holds each step's keys for a fifth of a second, prints what happens, and quits. */
#define ATLASPACK_IMPLEMENTATION
#define ATLASPACK_SDL2
#define ATLASPACK_PIECES /* all drawing goes through ap_sdl_draw_*, which handles split frames */
#include "atlaspack.h"

#include <SDL_image.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 320, HEIGHT = 192, TILE = 32, MAX_BULLETS = 32, SCRIPT_TICK_MS = 20, TICKS_PER_STEP = 10 };
enum { KNIGHT, BEETLE, CHEST, COIN, ROCK, FAR_TREE, NEAR_TREE, SPRITE_COUNT };
/* Pixels a millisecond. */
static const double WALK_SPEED = 0.0625, BEETLE_SPEED = 0.02, BULLET_SPEED = 0.25;
static const char *const GROUND[] = {"..*...:.~~", ".....*:..~", "*.....:...",
                                     "::::::::::", "...*..:..*", "~~....:..."};

typedef struct game {
    ap_sdl *gfx;
    ap_sprite sprites[SPRITE_COUNT];
    struct { ap_point at, way; } bullets[MAX_BULLETS]; /* a new one replaces the oldest */
    int shots;
    ap_point heading;
    bool left, right, up, down, quit;
} game;

static void die(const char *message) {
    fprintf(stderr, "demo: %s\n", message);
    exit(1);
}

static bool is(const char *name, const char *other) { return !strcmp(name, other); }

static void add(game *g, int which, double x, double y, const char *set, const char *animation,
                const char *orientation) {
    ap_sprite *sprite = &g->sprites[which];
    if (!ap_sprite_init(sprite, g->gfx->atlas, set, animation, orientation))
        die("this is not the sample atlas");
    sprite->x = x;
    sprite->y = y;
}

static void set_up(game *g) {
    add(g, KNIGHT, 128, 112, "knight/sword", "idle", "S");
    add(g, BEETLE, 40, 150, "beetle", "walk", "right");
    add(g, CHEST, 250, 84, "chest", "close", NULL);
    add(g, COIN, 208, 50, "coin", "spin", NULL);
    add(g, ROCK, 270, 164, "props", "rock", NULL);
    add(g, FAR_TREE, 36, 64, "props", "tree", NULL);
    add(g, NEAR_TREE, 80, 80, "props", "tree", NULL);
    g->heading.y = 1;
}

static void fire(game *g) {
    ap_sprite *knight = &g->sprites[KNIGHT];
    ap_point muzzle;
    if (!ap_sprite_play(knight, "fire", true) || !ap_sprite_point(knight, "muzzle", &muzzle)) return;
    g->bullets[g->shots % MAX_BULLETS].at = muzzle;
    g->bullets[g->shots++ % MAX_BULLETS].way = g->heading;
    printf("shot from %.1f %.1f\n", muzzle.x, muzzle.y);
}

static void handle_key(game *g, SDL_Keycode key, bool pressed) {
    ap_sprite *knight = &g->sprites[KNIGHT];
    if (key == SDLK_LEFT) g->left = pressed;
    if (key == SDLK_RIGHT) g->right = pressed;
    if (key == SDLK_UP) g->up = pressed;
    if (key == SDLK_DOWN) g->down = pressed;
    if (key == SDLK_ESCAPE) g->quit = true;
    if (key == SDLK_SPACE && pressed) fire(g);
    if (key == SDLK_TAB && pressed)
        ap_sprite_change_set(knight, is(knight->set, "knight/sword") ? "knight/blaster" : "knight/sword");
}

static void steer_knight(game *g, double elapsed_ms) {
    ap_sprite *knight = &g->sprites[KNIGHT];
    const int dx = g->right - g->left, dy = g->down - g->up;
    /* The atlas returns to "idle" after "fire" and "been hit". */
    if (!is(knight->animation, "idle") && !is(knight->animation, "walk")) return;
    ap_sprite_play(knight, dx || dy ? "walk" : "idle", false);
    ap_sprite_face(knight, ap_sprite_nearest_orientation(knight, dx, dy));
    if (!dx && !dy) return;
    g->heading.x = dx / hypot(dx, dy);
    g->heading.y = dy / hypot(dx, dy);
    knight->x = fmin(fmax(knight->x + g->heading.x * WALK_SPEED * elapsed_ms, 0), WIDTH);
    knight->y = fmin(fmax(knight->y + g->heading.y * WALK_SPEED * elapsed_ms, 0), HEIGHT);
}

static bool knight_is_near(const game *g, double x, double y, double distance) {
    return hypot(x - g->sprites[KNIGHT].x, y - g->sprites[KNIGHT].y) < distance;
}

static void steer_beetle(game *g, double elapsed_ms) {
    ap_sprite *beetle = &g->sprites[BEETLE];
    const bool rightward = is(beetle->orientation, "right");
    ap_point jaws;
    const bool bites = ap_sprite_point(beetle, "jaws", &jaws) && knight_is_near(g, jaws.x, jaws.y, 8);
    beetle->x += (rightward ? 1 : -1) * BEETLE_SPEED * elapsed_ms;
    if (bites) {
        ap_sprite_play(&g->sprites[KNIGHT], "been hit", false);
        ap_sprite_face(beetle, rightward ? "left" : "right");
    } else if (beetle->x <= 30 || beetle->x >= 170) {
        ap_sprite_face(beetle, beetle->x < 100 ? "right" : "left");
    }
}

static void update(game *g, double elapsed_ms) {
    ap_sprite *chest = &g->sprites[CHEST];
    steer_knight(g, elapsed_ms);
    steer_beetle(g, elapsed_ms);
    ap_sprite_play(chest, knight_is_near(g, chest->x, chest->y, 40) ? "open" : "close", false);
    for (int i = 0; i < SPRITE_COUNT; i++) ap_sprite_update(&g->sprites[i], elapsed_ms);
    for (int i = 0; i < MAX_BULLETS; i++) {
        g->bullets[i].at.x += g->bullets[i].way.x * BULLET_SPEED * elapsed_ms;
        g->bullets[i].at.y += g->bullets[i].way.y * BULLET_SPEED * elapsed_ms;
    }
}

static int by_depth(const void *a, const void *b) {
    const double first = ((const ap_sprite *)a)->y, second = ((const ap_sprite *)b)->y;
    return (first > second) - (first < second);
}

static void draw(const game *g) {
    const ap_atlas *atlas = g->gfx->atlas;
    SDL_RenderClear(g->gfx->renderer);
    for (int y = 0; y < HEIGHT; y += TILE) {
        for (int x = 0; x < WIDTH; x += TILE) {
            const char mark = GROUND[y / TILE][x / TILE];
            const char *tile =
                mark == '*' ? "flowers" : mark == ':' ? "paving" : mark == '~' ? "water" : "grass";
            ap_sdl_draw_frame(g->gfx, ap_frame_at(atlas, "tiles", tile, NULL, 0), x, y);
        }
    }
    ap_sprite sorted[SPRITE_COUNT];
    memcpy(sorted, g->sprites, sizeof sorted);
    qsort(sorted, SPRITE_COUNT, sizeof *sorted, by_depth);
    for (int i = 0; i < SPRITE_COUNT; i++) ap_sdl_draw_sprite(g->gfx, &sorted[i]);
    const ap_frame *bullet = ap_frame_at(atlas, "props", "bullet", NULL, 0);
    for (int i = 0; i < g->shots && i < MAX_BULLETS; i++)
        ap_sdl_draw_centered(g->gfx, bullet, g->bullets[i].at.x, g->bullets[i].at.y);
}

static void tick(game *g, double elapsed_ms) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) g->quit = true;
        if ((event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) && !event.key.repeat)
            handle_key(g, event.key.keysym.sym, event.type == SDL_KEYDOWN);
    }
    update(g, elapsed_ms);
    draw(g);
    SDL_RenderPresent(g->gfx->renderer);
}

/* Sends an event for each key of the script's first step. */
static void post_keys(const char *script, Uint32 type) {
    do {
        char name[32];
        const size_t length = strcspn(script, "+,");
        SDL_Event event;
        snprintf(name, sizeof name, "%.*s", (int)length, script);
        SDL_zero(event);
        event.key.type = type;
        event.key.keysym.sym = SDL_GetKeyFromName(name);
        SDL_PushEvent(&event);
        script += length;
    } while (*script++ == '+');
}

static void play_script(game *g, const char *script) {
    const ap_sprite *knight = &g->sprites[KNIGHT];
    do {
        post_keys(script, SDL_KEYDOWN);
        for (int i = 0; i < TICKS_PER_STEP; i++) tick(g, SCRIPT_TICK_MS);
        post_keys(script, SDL_KEYUP);
        printf("%s %s %s at %.1f %.1f\n", knight->set, knight->animation, knight->orientation,
               knight->x, knight->y);
        script += strcspn(script, ",");
    } while (*script++ && !g->quit);
}

static void play_live(game *g) {
    for (Uint32 before = SDL_GetTicks(), now; !g->quit; before = now) {
        SDL_Delay(4); /* where there is no vertical sync to wait for */
        now = SDL_GetTicks();
        tick(g, now - before);
    }
}

static void save_screenshot(const game *g, const char *path) {
    int w, h;
    SDL_GetRendererOutputSize(g->gfx->renderer, &w, &h);
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, w, h, 24, SDL_PIXELFORMAT_RGB24);
    draw(g); /* SDL_RenderPresent discards the picture */
    if (!shot ||
        SDL_RenderReadPixels(g->gfx->renderer, NULL, shot->format->format, shot->pixels, shot->pitch) ||
        IMG_SavePNG(shot, path))
        die(SDL_GetError());
    SDL_FreeSurface(shot);
}

/* The sample atlas, as seen from the project's folder, from samples or from samples/demos. */
static const char *default_atlas(void) {
    static const char *const paths[] = {"samples/data/atlas.json", "data/atlas.json", "../data/atlas.json"};
    for (int i = 0; i < 3; i++) {
        FILE *file = fopen(paths[i], "rb");
        if (file && !fclose(file)) return paths[i];
    }
    return paths[0];
}

int main(int argc, char *argv[]) {
    const char *path = default_atlas(), *keys = NULL, *screenshot = NULL;
    for (int i = 1; i < argc; i++) {
        if (is(argv[i], "--keys") && i + 1 < argc) keys = argv[++i];
        else if (is(argv[i], "--screenshot") && i + 1 < argc) screenshot = argv[++i];
        else if (argv[i][0] != '-') path = argv[i];
        else die("usage: demo [ATLAS] [--keys right,up+right,tab,space] [--screenshot FILE]");
    }

    const int zoom = keys ? 1 : 3;
    if (SDL_Init(SDL_INIT_VIDEO)) die(SDL_GetError());
    SDL_Window *window = SDL_CreateWindow("atlaspack: arrows walk, Space fires, Tab changes weapon",
                                          SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH * zoom,
                                          HEIGHT * zoom, SDL_WINDOW_RESIZABLE);
    SDL_Renderer *renderer =
        window ? SDL_CreateRenderer(window, -1, keys ? 0 : SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!renderer) die(SDL_GetError());
    SDL_RenderSetLogicalSize(renderer, WIDTH, HEIGHT);

    static game g;
    ap_error error;
    if (!(g.gfx = ap_sdl_load(renderer, path, &error))) die(error.message);
    set_up(&g);
    if (keys) play_script(&g, keys);
    else play_live(&g);
    if (screenshot) save_screenshot(&g, screenshot);

    ap_sdl_free(g.gfx);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}

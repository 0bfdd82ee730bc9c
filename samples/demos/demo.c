/* Plays the sample atlas with SDL2. Arrows walk, Space fires, Tab changes weapon, B shows the boxes.

   cc samples/demos/demo.c -Iatlaspack/runtime -o demo \
      $(pkg-config --cflags --libs libcjson sdl2 SDL2_image) -lm
   ./demo [ATLAS] [--keys right,up+right,tab,space] [--screenshot FILE]

   --keys holds each step's keys for a fifth of a second, prints what happens, and quits. */
#define ATLASPACK_IMPLEMENTATION
#define ATLASPACK_SDL2
#include "atlaspack.h"

#include <SDL_image.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 320, HEIGHT = 192, TILE = 32, MAX_BULLETS = 32, SCRIPT_TICK_MS = 20, TICKS_PER_STEP = 10 };
enum { MAX_FOOTPRINTS = 16, FLEE_MS = 600, FLEE_HASTE = 4 };
enum { KNIGHT, BEETLE, CHEST, COIN, ROCK, FAR_TREE, NEAR_TREE, SPRITE_COUNT };
/* Pixels a millisecond. */
static const double WALK_SPEED = 0.0625, BEETLE_SPEED = 0.02, BULLET_SPEED = 0.25;
static const char *const GROUND[] = {"..*...:.~~", ".....*:..~", "*.....:...",
                                     "::::::::::", "...*..:..*", "~~....:..."};

typedef struct game {
    ap_sdl *gfx;
    ap_sprite sprites[SPRITE_COUNT];
    /* A new bullet or footprint replaces the oldest. */
    struct { ap_sprite sprite; ap_point way; bool flies; } bullets[MAX_BULLETS];
    ap_point footprints[MAX_FOOTPRINTS];
    int shots, footsteps;
    ap_point heading;
    double fleeing_ms; /* how much longer the beetle runs away */
    bool left, right, up, down, shows_boxes, quit;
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

static void on_knight_event(ap_sprite *knight, const char *event) {
    game *g = knight->user_data;
    if (!is(event, "footstep")) return;
    g->footprints[g->footsteps++ % MAX_FOOTPRINTS] = (ap_point){knight->x, knight->y};
    printf("footstep at %.1f %.1f\n", knight->x, knight->y);
}

static void set_up(game *g) {
    add(g, KNIGHT, 128, 112, "knight/sword", "idle", "S");
    add(g, BEETLE, 40, 150, "beetle", "walk", "right");
    add(g, CHEST, 250, 84, "chest", "close", NULL);
    add(g, COIN, 208, 50, "coin", "spin", NULL);
    add(g, ROCK, 270, 164, "props", "rock", NULL);
    add(g, FAR_TREE, 36, 64, "props", "tree", NULL);
    add(g, NEAR_TREE, 80, 80, "props", "tree", NULL);
    g->sprites[KNIGHT].on_event = on_knight_event;
    g->sprites[KNIGHT].user_data = g;
    g->heading.y = 1;
}

static void fire(game *g) {
    ap_sprite *knight = &g->sprites[KNIGHT];
    ap_point muzzle;
    ap_box blade; /* the sword has a "hit" box of its own, and needs no bullet */
    if (!ap_sprite_play(knight, "fire", true) || ap_sprite_box(knight, "hit", &blade)) return;
    if (!ap_sprite_point(knight, "muzzle", &muzzle)) return;
    const int i = g->shots++ % MAX_BULLETS;
    g->bullets[i].flies = ap_sprite_init(&g->bullets[i].sprite, knight->atlas, "props", "bullet", NULL);
    g->bullets[i].sprite.x = muzzle.x;
    g->bullets[i].sprite.y = muzzle.y;
    g->bullets[i].way = g->heading;
    printf("shot from %.1f %.1f\n", muzzle.x, muzzle.y);
}

static void handle_key(game *g, SDL_Keycode key, bool pressed) {
    ap_sprite *knight = &g->sprites[KNIGHT];
    if (key == SDLK_LEFT) g->left = pressed;
    if (key == SDLK_RIGHT) g->right = pressed;
    if (key == SDLK_UP) g->up = pressed;
    if (key == SDLK_DOWN) g->down = pressed;
    if (key == SDLK_ESCAPE) g->quit = true;
    if (key == SDLK_b && pressed) g->shows_boxes = !g->shows_boxes;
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

static void steer_beetle(game *g, double elapsed_ms) {
    ap_sprite *beetle = &g->sprites[BEETLE];
    g->fleeing_ms = fmax(g->fleeing_ms - elapsed_ms, 0);
    const double speed = BEETLE_SPEED * (g->fleeing_ms > 0 ? FLEE_HASTE : 1);
    beetle->x += (is(beetle->orientation, "right") ? speed : -speed) * elapsed_ms;
    if (beetle->x <= 30 || beetle->x >= 170) ap_sprite_face(beetle, beetle->x < 100 ? "right" : "left");
}

static void scare_beetle(game *g, const char *news) {
    puts(news);
    g->fleeing_ms = FLEE_MS;
    ap_sprite_face(&g->sprites[BEETLE], g->sprites[BEETLE].x < g->sprites[KNIGHT].x ? "left" : "right");
}

/* Only the frames that do harm have a "hit" box, so there is no need to ask what is playing. */
static void fight(game *g) {
    ap_sprite *knight = &g->sprites[KNIGHT], *beetle = &g->sprites[BEETLE];
    if (g->fleeing_ms > 0) return;
    bool is_hit = ap_sprite_overlaps(knight, "hit", beetle, "hurt");
    for (int i = 0; i < MAX_BULLETS && !is_hit; i++) {
        is_hit = g->bullets[i].flies && ap_sprite_overlaps(&g->bullets[i].sprite, "hit", beetle, "hurt");
        if (is_hit) g->bullets[i].flies = false;
    }
    if (is_hit) {
        scare_beetle(g, "the beetle is hit");
    } else if (ap_sprite_overlaps(beetle, "hit", knight, "hurt")) {
        ap_sprite_play(knight, "been hit", false);
        scare_beetle(g, "the knight is bitten");
    }
}

static void update(game *g, double elapsed_ms) {
    ap_sprite *chest = &g->sprites[CHEST], *knight = &g->sprites[KNIGHT];
    steer_knight(g, elapsed_ms);
    steer_beetle(g, elapsed_ms);
    ap_sprite_play(chest, hypot(chest->x - knight->x, chest->y - knight->y) < 40 ? "open" : "close", false);
    for (int i = 0; i < SPRITE_COUNT; i++) ap_sprite_update(&g->sprites[i], elapsed_ms);
    for (int i = 0; i < MAX_BULLETS; i++) {
        g->bullets[i].sprite.x += g->bullets[i].way.x * BULLET_SPEED * elapsed_ms;
        g->bullets[i].sprite.y += g->bullets[i].way.y * BULLET_SPEED * elapsed_ms;
    }
    fight(g);
}

static int by_depth(const void *a, const void *b) {
    const double first = ((const ap_sprite *)a)->y, second = ((const ap_sprite *)b)->y;
    return (first > second) - (first < second);
}

static void draw_box(SDL_Renderer *renderer, const ap_sprite *sprite, const char *name, SDL_Color color) {
    ap_box box;
    if (!ap_sprite_box(sprite, name, &box)) return;
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
    SDL_RenderDrawRect(renderer, &(SDL_Rect){(int)floor(box.x), (int)floor(box.y), (int)box.w, (int)box.h});
}

static void draw(const game *g) {
    const ap_atlas *atlas = g->gfx->atlas;
    SDL_SetRenderDrawColor(g->gfx->renderer, 0, 0, 0, 255);
    SDL_RenderClear(g->gfx->renderer);
    for (int y = 0; y < HEIGHT; y += TILE) {
        for (int x = 0; x < WIDTH; x += TILE) {
            const char mark = GROUND[y / TILE][x / TILE];
            const char *tile =
                mark == '*' ? "flowers" : mark == ':' ? "paving" : mark == '~' ? "water" : "grass";
            ap_sdl_draw_frame(g->gfx, ap_frame_at(atlas, "tiles", tile, NULL, 0), x, y);
        }
    }
    SDL_SetRenderDrawColor(g->gfx->renderer, 60, 48, 36, 255);
    for (int i = 0; i < g->footsteps && i < MAX_FOOTPRINTS; i++) {
        const ap_point at = g->footprints[i];
        SDL_RenderFillRect(g->gfx->renderer, &(SDL_Rect){(int)at.x - 1, (int)at.y, 3, 2});
    }

    ap_sprite sorted[SPRITE_COUNT + MAX_BULLETS];
    int count = SPRITE_COUNT;
    memcpy(sorted, g->sprites, sizeof g->sprites);
    qsort(sorted, SPRITE_COUNT, sizeof *sorted, by_depth);
    for (int i = 0; i < MAX_BULLETS; i++)
        if (g->bullets[i].flies) sorted[count++] = g->bullets[i].sprite;
    for (int i = 0; i < count; i++) ap_sdl_draw_sprite(g->gfx, &sorted[i]);
    for (int i = 0; i < count && g->shows_boxes; i++) {
        draw_box(g->gfx->renderer, &sorted[i], "hurt", (SDL_Color){64, 160, 255, 255});
        draw_box(g->gfx->renderer, &sorted[i], "hit", (SDL_Color){255, 48, 48, 255});
    }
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

    const char *title = "atlaspack: arrows walk, Space fires, Tab changes weapon, B shows the boxes";
    const int zoom = keys ? 1 : 3;
    if (SDL_Init(SDL_INIT_VIDEO)) die(SDL_GetError());
    SDL_Window *window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          WIDTH * zoom, HEIGHT * zoom, SDL_WINDOW_RESIZABLE);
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

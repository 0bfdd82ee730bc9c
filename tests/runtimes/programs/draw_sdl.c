/* draw_sdl ATLAS FOLDER: draws each frame in the middle of a canvas, by its anchor and centred, and saves
   FOLDER/NAME.anchor.bmp and FOLDER/NAME.centered.bmp. It is also compiled as C++. */
#define ATLASPACK_IMPLEMENTATION
#define ATLASPACK_SDL2
#include "atlaspack.h"

enum { SIDE = 96 };

static bool save(SDL_Renderer *renderer, SDL_Surface *canvas, const char *folder, const char *name,
                 const char *how) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.%s.bmp", folder, name, how);
    return !SDL_RenderFlush(renderer) && !SDL_SaveBMP(canvas, path) && !SDL_RenderClear(renderer);
}

int main(int argc, char *argv[]) {
    if (argc != 3) return 2;
    SDL_Surface *canvas = SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(canvas);
    SDL_SetRenderDrawColor(renderer, 40, 90, 160, 255);
    SDL_RenderClear(renderer);

    ap_error error;
    ap_sdl *gfx = ap_sdl_load(renderer, argv[1], &error);
    bool ok = gfx && !ap_sdl_draw_frame(gfx, NULL, 0, 0) && !ap_sdl_draw_centered(gfx, NULL, 0, 0);
    for (int i = 0; ok && i < gfx->atlas->sequence_count; i++) {
        const ap_sequence *sequence = &gfx->atlas->sequences[i];
        ap_sprite sprite;
        if (!ap_sprite_init(&sprite, gfx->atlas, sequence->set, sequence->animation, sequence->orientation))
            abort();
        sprite.x = sprite.y = SIDE / 2 + 0.75;
        ok = ap_sdl_draw_frame(gfx, sprite.frame, 1e30, NAN) && ap_sdl_draw_sprite(gfx, &sprite) &&
             save(renderer, canvas, argv[2], sprite.frame->name, "anchor") &&
             ap_sdl_draw_centered(gfx, sprite.frame, sprite.x, sprite.y) &&
             save(renderer, canvas, argv[2], sprite.frame->name, "centered");
    }
    if (!ok) fprintf(stderr, "%s\n", gfx ? SDL_GetError() : error.message);
    ap_sdl_free(gfx);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(canvas);
    SDL_Quit();
    return !ok;
}

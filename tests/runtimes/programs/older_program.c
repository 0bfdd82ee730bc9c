/* older_program ATLAS: a program that knows nothing of pieces. It spells out every member of the structs,
   so with -Wextra -Werror it does not compile if one is added, and prints other values if they are moved. */
#define ATLASPACK_IMPLEMENTATION
#include "atlaspack.h"

int main(int argc, char *argv[]) {
    const ap_companion companion = {"_normal", "own_normal.png"};
    const ap_page page = {"own.png", {64, 32}, &companion, 1};
    const ap_frame own = {"own", 0, {1, 2, 3, 4}, true, false, {5, 6}, {7, 8}, {9, 20}, NULL, 0, NULL};
    const ap_point corner = ap_frame_draw_position(&own, 100, 100);
    ap_error error;
    ap_atlas *atlas = ap_load(argv[argc - 1], &error);
    if (!atlas) {
        fputs(error.message, stderr);
        return 1;
    }
    printf("%s %g,%g %d", page.companions->file, corner.x, corner.y, atlas->frames[0].rectangle.w);
    ap_free(atlas);
    return 0;
}

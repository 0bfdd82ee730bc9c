/*
atlaspack.h: plays atlaspack atlases. One file, C99 or C++; reads the `json` format with cJSON.

Include it anywhere. In exactly one source file, define ATLASPACK_IMPLEMENTATION first. Define
ATLASPACK_SDL2 as well, wherever it is included, to load pages and draw with SDL2 and SDL2_image:

    cc game.c $(pkg-config --cflags --libs libcjson sdl2 SDL2_image) -lm

Loading, playing and drawing:

    #define ATLASPACK_IMPLEMENTATION
    #define ATLASPACK_SDL2
    #include "atlaspack.h"

    ap_error error;
    ap_sprite knight, beetle;
    ap_sdl *gfx = ap_sdl_load(renderer, "data/atlas.json", &error);
    if (!gfx) die(error.message);
    if (!ap_sprite_init(&knight, gfx->atlas, "knight/blaster", "idle", "S")) die("no knight");
    if (!ap_sprite_init(&beetle, gfx->atlas, "beetle", "walk", "right")) die("no beetle");
    knight.x = 160, knight.y = 120, beetle.x = 150, beetle.y = 120;
    knight.on_event = play_sound;              // void play_sound(ap_sprite *sprite, const char *event)

    // On every tick of the game:
    ap_point muzzle;
    ap_sprite_play(&knight, "walk", false);    // changes nothing if it is walking already
    ap_sprite_face(&knight, ap_sprite_nearest_orientation(&knight, dx, dy));
    ap_sprite_update(&knight, elapsed_ms);
    ap_sdl_draw_sprite(gfx, &knight);
    if (ap_sprite_point(&knight, "muzzle", &muzzle)) shoot_from(muzzle.x, muzzle.y);
    if (ap_sprite_overlaps(&beetle, "hit", &knight, "hurt")) {
        const ap_value *damage = ap_sequence_data(beetle.sequence, "damage");
        health -= damage ? damage->number : 1;
    }

    ap_sdl_free(gfx);

To draw without SDL2, take each of frame->pieces: cut its `rectangle` out of atlas->pages[frame->page]; if
`rotated`, rotate it 90 degrees anticlockwise; if `flipped`, mirror it left to right; put its top-left
corner at the sprite's position, minus frame->anchor, plus its `offset`. Or draw the triangles that
ap_frame_seamless_mesh gives. A frame is one piece, unless --pieces has split it.

Coordinates are pixels with y down, and times are milliseconds. Names are UTF-8 and case-sensitive.
If a sequence is missing, the orientation "Default" is tried, and then the set "Default". You can pass
NULL for "Default".

There is no global state. An atlas never changes, so any number of sprites and threads can share it.
Every pointer that comes from an atlas is valid until that atlas is freed, and no call keeps a string
that you pass in. A sprite is a plain value: copy it freely, and there is nothing to free. Names that
start with ap__ or end in _ are private. To use your own copy of cJSON, include its header first.
*/
#ifndef ATLASPACK_H
#define ATLASPACK_H

#include <stdbool.h>
#include <stddef.h>

#ifdef ATLASPACK_SDL2
#include <SDL.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ap_error { char message[512]; } ap_error;
typedef struct ap_point { double x, y; } ap_point;
typedef struct ap_size { int w, h; } ap_size;
typedef struct ap_rectangle { int x, y, w, h; } ap_rectangle;
typedef struct ap_insets { int left, top, right, bottom; } ap_insets;
typedef struct ap_named_point { const char *name; double x, y; } ap_named_point;
typedef struct ap_box { double x, y, w, h; } ap_box;
typedef struct ap_named_box { const char *name; ap_box box; } ap_named_box;
typedef struct ap_texture { const char *encoding, *file; } ap_texture; /* a page, encoded for the GPU */
typedef struct ap_textures { const ap_texture *items; int count; } ap_textures;
typedef struct ap_companion { const char *suffix, *file; ap_textures textures; } ap_companion;

/* One image. ap_load gives paths that are ready to open. ap_parse leaves them as written. */
typedef struct ap_page {
    const char *file;
    ap_size size;
    const ap_companion *companions;
    int companion_count;
    ap_textures textures;
} ap_page;

enum { AP_MAX_PIECES = 64 };

/* A rectangle of a page, and where it goes in its frame. */
typedef struct ap_piece {
    ap_rectangle rectangle; /* the area covered on the page */
    bool rotated, flipped;
    ap_point offset;        /* from the untrimmed frame's top-left corner */
} ap_piece;

/* One picture. Its positions are measured from the untrimmed frame's top-left corner.
   rectangle, rotated, flipped and offset are those of a whole frame's only piece. In a split frame the
   first three are zero, and offset is the top-left corner of the box around its pieces. */
typedef struct ap_frame {
    const char *name;
    int page;                    /* index into ap_atlas.pages */
    const ap_piece *pieces;      /* at least one. They all lie on that page, and do not overlap in the frame */
    ap_rectangle rectangle;
    bool rotated, flipped;
    ap_point offset;
    ap_size size;                /* before trimming */
    ap_point anchor;
    const ap_named_point *points;
    const ap_named_box *boxes;
    const ap_point *outline;     /* the corners of a convex polygon, clockwise */
    int piece_count, point_count, box_count, corner_count;
    const ap_insets *nine_slice; /* or NULL */
} ap_frame;

/* A frame as triangles. Each piece gives four vertices, clockwise from its top left, and two triangles. */
typedef struct ap_mesh {
    int vertex_count, triangle_count;
    ap_point vertices[4 * AP_MAX_PIECES]; /* in pixels from the anchor */
    ap_point uvs[4 * AP_MAX_PIECES];      /* (0, 0) is the page's top left, and (1, 1) its bottom right */
    int triangles[2 * AP_MAX_PIECES][3];  /* indices of vertices, clockwise on the screen */
} ap_mesh;

/* Like ap_mesh, but where a piece's corner lies on another piece's edge, that edge has a vertex too.
   Without it, a GPU rounds the two sides differently, and the background shows through a rotated frame.
   A corner lies on one edge at most, so each adds at most one vertex and one triangle. */
typedef struct ap_seamless_mesh {
    int vertex_count, triangle_count;
    ap_point vertices[8 * AP_MAX_PIECES];
    ap_point uvs[8 * AP_MAX_PIECES];
    int triangles[6 * AP_MAX_PIECES][3];
} ap_seamless_mesh;

/* The events of one frame of a sequence. */
typedef struct ap_events { const char *const *names; int count; } ap_events;

typedef enum ap_value_type { AP_VALUE_NUMBER, AP_VALUE_TEXT, AP_VALUE_BOOLEAN } ap_value_type;

/* One entry of a sequence's data. The members of the other two types are 0, "" and false. */
typedef struct ap_value {
    const char *name;
    ap_value_type type;
    double number;
    const char *text;
    bool boolean;
} ap_value;

/* The frames of one set, animation and orientation. It has at least one frame. */
typedef struct ap_sequence {
    const char *set, *animation, *orientation;
    const char *next; /* the animation that follows; NULL stays on the last frame */
    const ap_frame *const *frames;
    const double *durations;
    const ap_events *events; /* one for each frame */
    const ap_value *data;
    int frame_count, data_count;
    const struct ap_sequence *sibling_; /* a circular list of the animation's orientations */
} ap_sequence;

typedef struct ap_atlas {
    double scale;
    bool premultiplied;
    const ap_page *pages;
    const ap_frame *frames;
    const ap_sequence *sequences;
    int page_count, frame_count, sequence_count;
    struct ap__entry *table_;
    size_t table_size_;
    union ap__block *blocks_;
} ap_atlas;

/* The animation state of one game object. */
typedef struct ap_sprite {
    /* You may set these. on_completed is called with the name of the animation that ended. The sprite
       has already gone on to its next animation, and the callback may play a different one.
       on_event is called with the name of each event, while the sprite is on that event's frame, and may
       play another animation too. */
    double x, y;
    void (*on_completed)(struct ap_sprite *sprite, const char *animation);
    void (*on_event)(struct ap_sprite *sprite, const char *event);
    void *user_data;

    /* Read-only. set and orientation are as you asked for them, or "Default" if no sequence of the atlas
       has that name. The sequence that was found may have "Default" instead. */
    const ap_atlas *atlas;
    const char *set, *animation, *orientation;
    const ap_sequence *sequence;
    const ap_frame *frame;
    int frame_number;
    bool just_completed; /* an animation ended during the last update */
    bool finished;       /* the animation ended with no next one, and stays on its last frame */

    double time_in_frame_;
    double error_ms_; /* how far off time_in_frame_ may be, from the rounding of steps */
    bool events_are_due_;
} ap_sprite;

/* These return NULL on failure, and put the reason in *error unless that is NULL. ap_load uses fopen.
   For a file in an archive, or a Unicode path on Windows, read the text yourself and call ap_parse. */
ap_atlas *ap_load(const char *path, ap_error *error);
ap_atlas *ap_parse(const char *text, size_t length, ap_error *error);
void ap_free(ap_atlas *atlas);

/* These return NULL if nothing is found. Frame numbers count from 0. */
const ap_frame *ap_find_frame(const ap_atlas *atlas, const char *name);
const ap_sequence *ap_find_sequence(const ap_atlas *atlas, const char *set, const char *animation,
                                    const char *orientation);
const ap_frame *ap_frame_at(const ap_atlas *atlas, const char *set, const char *animation,
                            const char *orientation, int number);
const ap_value *ap_sequence_data(const ap_sequence *sequence, const char *name);

/* Returns the textures of a page, and puts their number in *count, which may be 0. `companion` is a suffix,
   or NULL for the page itself. Their paths are like the page's. */
const ap_texture *ap_page_textures(const ap_atlas *atlas, int page, const char *companion, int *count);

/* Copies frame->pieces, and returns their number. */
int ap_frame_pieces(const ap_atlas *atlas, const ap_frame *frame, ap_piece pieces[AP_MAX_PIECES]);
void ap_frame_mesh(const ap_atlas *atlas, const ap_frame *frame, ap_mesh *mesh);
void ap_frame_seamless_mesh(const ap_atlas *atlas, const ap_frame *frame, ap_seamless_mesh *mesh);

/* Return frame->boxes or frame->outline, and put their number in *count, which may be 0. */
const ap_named_box *ap_frame_boxes(const ap_atlas *atlas, const ap_frame *frame, int *count);
const ap_point *ap_frame_outline(const ap_atlas *atlas, const ap_frame *frame, int *count);

/* Where the picture's top-left corner goes, for its anchor to be at (x, y). */
ap_point ap_frame_draw_position(const ap_frame *frame, double x, double y);

/* These five return false, and change nothing, when the atlas has no such sequence. */
bool ap_sprite_init(ap_sprite *sprite, const ap_atlas *atlas, const char *set, const char *animation,
                    const char *orientation);
/* Changes all three at once. Another animation starts at frame 0; the same one carries on. */
bool ap_sprite_select(ap_sprite *sprite, const char *set, const char *animation, const char *orientation);
/* The current animation, even if finished, starts again only with restart. */
bool ap_sprite_play(ap_sprite *sprite, const char *animation, bool restart);
/* Both keep the frame number and the time spent in it. */
bool ap_sprite_face(ap_sprite *sprite, const char *orientation);
bool ap_sprite_change_set(ap_sprite *sprite, const char *set);

/* Advances the animation. A negative, infinite or NaN step counts as 0. One update calls on_event and
   on_completed at most 100 times each. After 100 completions it gives no more events either, and skips
   whole loops at once. */
void ap_sprite_update(ap_sprite *sprite, double elapsed_ms);

/* Where the top-left corner of the current picture goes. */
ap_point ap_sprite_draw_position(const ap_sprite *sprite);
/* Where a named point of the current frame is in the world; false if the frame has no such point. */
bool ap_sprite_point(const ap_sprite *sprite, const char *name, ap_point *position);
/* Where a named box of the current frame is in the world; false if the frame has no such box. */
bool ap_sprite_box(const ap_sprite *sprite, const char *name, ap_box *box);
/* Returns the number of corners of the current frame's outline, which may be 0, and fills in where up to
   `capacity` of them are in the world. */
int ap_sprite_outline(const ap_sprite *sprite, ap_point *corners, int capacity);
/* Whether a box of one sprite and a box of another share some area. Boxes that only touch do not. */
bool ap_sprite_overlaps(const ap_sprite *sprite, const char *box, const ap_sprite *other,
                        const char *other_box);
/* The orientation of the current animation that is nearest to a direction, with y down. The current
   one wins a tie, and is also returned for (0, 0) or if no orientation is a direction. */
const char *ap_sprite_nearest_orientation(const ap_sprite *sprite, double dx, double dy);

#ifdef ATLASPACK_SDL2
typedef struct ap_sdl {
    ap_atlas *atlas;
    SDL_Renderer *renderer;
    SDL_Texture **textures; /* one for each page */
} ap_sdl;

/* Loads an atlas and its pages; the path is UTF-8. Fails as ap_load does. */
ap_sdl *ap_sdl_load(SDL_Renderer *renderer, const char *path, ap_error *error);
/* Frees the atlas and the textures. Call it before the renderer is destroyed. */
void ap_sdl_free(ap_sdl *sdl);

/* Draw with the anchor, or the centre of the untrimmed frame, at a position, rounded down to whole
   pixels. On failure, a NULL frame included, they return false and SDL_GetError says why. */
bool ap_sdl_draw_frame(const ap_sdl *sdl, const ap_frame *frame, double x, double y);
bool ap_sdl_draw_centered(const ap_sdl *sdl, const ap_frame *frame, double x, double y);
bool ap_sdl_draw_sprite(const ap_sdl *sdl, const ap_sprite *sprite);
#endif

#ifdef __cplusplus
}
#endif
#endif /* ATLASPACK_H */

#if defined(ATLASPACK_IMPLEMENTATION) && !defined(AP__IMPLEMENTED)
#define AP__IMPLEMENTED

#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if !defined(CJSON_VERSION_MAJOR) && defined(__has_include)
#if __has_include(<cjson/cJSON.h>)
#include <cjson/cJSON.h>
#endif
#endif
#ifndef CJSON_VERSION_MAJOR
#include "cJSON.h"
#endif

#define AP__VERSION 2
#define AP__DEFAULT "Default"
#define AP__MAX_CALLBACKS 100
#define AP__MAX_NUMBER 1e15 /* small enough that no sum of times overflows */
#define AP__DEGREES_PER_RADIAN 57.29577951308232
#define AP__FILE_ROUNDING_MS 0.0000501 /* durations are written with four decimals */
#define AP__MAX_DENOMINATOR 100

/* A step such as 1000/60 is not exact in a float. So that a game with a fixed step neither runs late nor
   drifts, a frame that ends within rounding error of an update is taken to end exactly on it. */
#define AP__FLOAT_ERROR 2.5e-7 /* relative: a few roundings of a 32-bit float */
#define AP__MIN_ERROR_MS 1e-9  /* covers the arithmetic on doubles */
#define AP__MAX_ERROR_MS 0.05

static ap_size ap__drawn_size(const ap_piece *piece) {
    const ap_rectangle area = piece->rectangle;
    const ap_size size = {piece->rotated ? area.h : area.w, piece->rotated ? area.w : area.h};
    return size;
}

/* Where a piece is in its frame. */
static ap_box ap__drawn_box(const ap_piece *piece) {
    const ap_size size = ap__drawn_size(piece);
    const ap_box box = {piece->offset.x, piece->offset.y, (double)size.w, (double)size.h};
    return box;
}

static bool ap__share_area(ap_box a, ap_box b) {
    return a.w > 0 && b.w > 0 && a.x < b.x + b.w && b.x < a.x + a.w &&
           a.h > 0 && b.h > 0 && a.y < b.y + b.h && b.y < a.y + a.h;
}

/* ---- The hash table: open addressing, sized once, never more than half full ---- */

/* Frames, sequences and their names share one table; the kind keeps them apart. */
typedef enum ap__kind { AP__FRAME, AP__SEQUENCE, AP__ANIMATION, AP__NAME } ap__kind;

typedef struct ap__entry {
    ap__kind kind;
    const char *key[3];
    void *value;
} ap__entry;

/* The entry with this key, or else the empty one where it belongs. */
static ap__entry *ap__slot(const ap_atlas *atlas, ap__kind kind, const char *a, const char *b,
                           const char *c) {
    const char *key[3] = {a, b, c};
    uint32_t hash = 2166136261u + (uint32_t)kind; /* FNV-1a */
    for (int part = 0; part < 3; part++) {
        const char *letter = key[part];
        do hash = (hash ^ (unsigned char)*letter) * 16777619u;
        while (*letter++);
    }
    for (size_t i = hash % atlas->table_size_;; i = (i + 1) % atlas->table_size_) {
        ap__entry *entry = &atlas->table_[i];
        if (!entry->value || (entry->kind == kind && !strcmp(entry->key[0], a) &&
                              !strcmp(entry->key[1], b) && !strcmp(entry->key[2], c)))
            return entry;
    }
}

/* Returns what the key held before. */
static void *ap__put(ap_atlas *atlas, ap__kind kind, const char *a, const char *b, const char *c,
                     void *value) {
    ap__entry *slot = ap__slot(atlas, kind, a, b, c);
    ap__entry entry = {kind, {a, b, c}, value};
    void *previous = slot->value;
    *slot = entry;
    return previous;
}

/* ---- Reading ---- */

/* The header of each allocation. It links them all into one list for ap_free. */
typedef union ap__block {
    union ap__block *previous;
    double alignment;
} ap__block;

/* Only the first error is kept, and the functions below return harmless values after an error. So the
   code can read a whole record, and needs to test `failed` only before it relies on a value. */
typedef struct ap__reader {
    ap_atlas *atlas;
    ap_error *error;
    const char *path; /* "" for text from memory */
    char place[256];
    int version;
    bool failed;
} ap__reader;

static ap__reader ap__new_reader(const char *path, ap_error *error) {
    ap__reader reader = {NULL, error, path, "the atlas", 0, false};
    if (error) error->message[0] = '\0';
    return reader;
}

static void ap__fail(ap__reader *r, const char *format, ...) {
    if (!r->failed && r->error) {
        char *message = r->error->message;
        const size_t size = sizeof r->error->message;
        int used = snprintf(message, size, "%.200s%s%s: ", r->path, *r->path ? ": " : "", r->place);
        va_list arguments;
        va_start(arguments, format);
        if (used >= 0) vsnprintf(message + used, size - (size_t)used, format, arguments);
        va_end(arguments);
    }
    r->failed = true;
}

/* Zeroed, and owned by the atlas. */
static void *ap__allocate(ap__reader *r, size_t count, size_t size) {
    ap__block *block = NULL;
    if (count < SIZE_MAX / 2 / size) block = (ap__block *)calloc(1, sizeof *block + count * size);
    if (!block) {
        ap__fail(r, "out of memory");
        return NULL;
    }
    block->previous = r->atlas->blocks_;
    r->atlas->blocks_ = block;
    return block + 1;
}

/* Returns the first path_bytes of the metadata file's path, followed by text. */
static const char *ap__join(ap__reader *r, size_t path_bytes, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = (char *)ap__allocate(r, path_bytes + size, 1);
    if (!copy) return "";
    memcpy(copy, r->path, path_bytes);
    memcpy(copy + path_bytes, text, size);
    return copy;
}

static const char *ap__copy(ap__reader *r, const char *text) { return ap__join(r, 0, text); }

static const char *ap__beside_metadata(ap__reader *r, const char *file) {
    size_t folder_length = 0;
    for (size_t i = 0; r->path[i]; i++) {
        if (r->path[i] == '/') folder_length = i + 1;
#ifdef _WIN32
        if (r->path[i] == '\\' || r->path[i] == ':') folder_length = i + 1;
#endif
    }
    return ap__join(r, folder_length, file);
}

/* NULL where the member is absent or null. */
static const cJSON *ap__member(const cJSON *owner, const char *key) {
    const cJSON *value = cJSON_IsObject(owner) ? cJSON_GetObjectItemCaseSensitive(owner, key) : NULL;
    return cJSON_IsNull(value) ? NULL : value;
}

/* A member of a cJSON type; NULL where it is absent or wrong. */
static const cJSON *ap__field(ap__reader *r, const cJSON *owner, const char *key, int type, bool required) {
    const cJSON *value = ap__member(owner, key);
    if (value && (value->type & type)) return value;
    if (value || required)
        ap__fail(r, "\"%s\" must be %s", key,
                 type == cJSON_Object   ? "an object"
                 : type == cJSON_Array  ? "a list"
                 : type == cJSON_String ? "text"
                                        : "true or false");
    return NULL;
}

/* Required, unless there is a fallback. */
static const char *ap__text(ap__reader *r, const cJSON *owner, const char *key, const char *fallback) {
    const cJSON *value = ap__field(r, owner, key, cJSON_String, !fallback);
    return value ? value->valuestring : fallback ? fallback : "";
}

static bool ap__flag(ap__reader *r, const cJSON *owner, const char *key) {
    return cJSON_IsTrue(ap__field(r, owner, key, cJSON_True | cJSON_False, false)) != 0;
}

static double ap__number(ap__reader *r, const cJSON *owner, const char *key) {
    const cJSON *value = ap__member(owner, key);
    if (value && cJSON_IsNumber(value) && fabs(value->valuedouble) <= AP__MAX_NUMBER)
        return value->valuedouble;
    ap__fail(r, "\"%s\" must be a number from -1e15 to 1e15", key);
    return 0;
}

static double ap__positive(ap__reader *r, const cJSON *owner, const char *key) {
    double value = ap__number(r, owner, key);
    if (value <= 0) ap__fail(r, "\"%s\" must be above 0", key);
    return value;
}

static int ap__whole(ap__reader *r, const cJSON *owner, const char *key, int least) {
    double value = ap__number(r, owner, key);
    if (value >= least && value <= INT_MAX && value <= floor(value)) return (int)value;
    ap__fail(r, "\"%s\" must be a whole number from %d to %d", key, least, INT_MAX);
    return least;
}

/* (0, 0) for NULL. */
static ap_point ap__read_point(ap__reader *r, const cJSON *json) {
    ap_point point = {0, 0};
    if (json) {
        point.x = ap__number(r, json, "x");
        point.y = ap__number(r, json, "y");
    }
    return point;
}

static ap_size ap__read_size(ap__reader *r, const cJSON *json) {
    ap_size size;
    size.w = ap__whole(r, json, "w", 1);
    size.h = ap__whole(r, json, "h", 1);
    return size;
}

static const ap_insets *ap__read_insets(ap__reader *r, const cJSON *json) {
    ap_insets *insets = json ? (ap_insets *)ap__allocate(r, 1, sizeof *insets) : NULL;
    if (insets) {
        insets->left = ap__whole(r, json, "left", 0);
        insets->top = ap__whole(r, json, "top", 0);
        insets->right = ap__whole(r, json, "right", 0);
        insets->bottom = ap__whole(r, json, "bottom", 0);
    }
    return insets;
}

/* Allocates one item for each child of a list or object; NULL if it has none. */
static void *ap__allocate_items(ap__reader *r, const cJSON *json, size_t item_size) {
    return json && json->child ? ap__allocate(r, (size_t)cJSON_GetArraySize(json), item_size) : NULL;
}

/* Stops at the first failure, so a body never runs after a failed allocation. */
#define AP__EACH(r, item, json) \
    for (const cJSON *item = (json) ? (json)->child : NULL; item && !(r)->failed; item = item->next)

static ap_textures ap__read_textures(ap__reader *r, const cJSON *owner, const char *key) {
    const cJSON *list = ap__field(r, owner, key, cJSON_Array, false);
    ap_texture *items = (ap_texture *)ap__allocate_items(r, list, sizeof *items);
    ap_textures textures = {items, 0};
    AP__EACH(r, item, list) {
        items[textures.count].encoding = ap__copy(r, ap__text(r, item, "encoding", NULL));
        items[textures.count++].file = ap__beside_metadata(r, ap__text(r, item, "file", NULL));
    }
    return textures;
}

static void ap__read_page(ap__reader *r, const cJSON *json, int position, ap_page *page) {
    snprintf(r->place, sizeof r->place, "image %d", position);
    if (ap__member(json, "id") && ap__whole(r, json, "id", 0) != position)
        ap__fail(r, "\"id\" must be its position in the list of images");
    page->file = ap__beside_metadata(r, ap__text(r, json, "file", NULL));
    page->size = ap__read_size(r, json);
    page->textures = ap__read_textures(r, json, "textures");

    const cJSON *files = ap__field(r, json, "companions", cJSON_Object, false);
    const cJSON *by_suffix = ap__field(r, json, "companion_textures", cJSON_Object, false);
    ap_companion *companions = (ap_companion *)ap__allocate_items(r, files, sizeof *companions);
    page->companions = companions;
    AP__EACH(r, file, files) {
        ap_companion *companion = &companions[page->companion_count++];
        if (!cJSON_IsString(file)) ap__fail(r, "\"%s\" must be text", file->string);
        companion->suffix = ap__copy(r, file->string);
        companion->file = r->failed ? "" : ap__beside_metadata(r, file->valuestring);
        companion->textures = ap__read_textures(r, by_suffix, file->string);
    }
}

static ap_piece ap__read_piece(ap__reader *r, const cJSON *json, ap_size page) {
    const cJSON *rectangle = ap__field(r, json, "rectangle", cJSON_Object, true);
    const int x = ap__whole(r, rectangle, "x", 0), y = ap__whole(r, rectangle, "y", 0);
    const ap_size stored = ap__read_size(r, rectangle);
    if (x > page.w - stored.w || y > page.h - stored.h) ap__fail(r, "its rectangle runs off the page");
    ap_piece piece = {{x, y, stored.w, stored.h}, false, false, {0, 0}};
    piece.rotated = ap__flag(r, json, "rotated");
    piece.flipped = ap__flag(r, json, "flipped");
    piece.offset = ap__read_point(r, ap__field(r, json, "offset", cJSON_Object, false));
    return piece;
}

static void ap__read_whole_frame(ap__reader *r, const cJSON *json, ap_frame *frame) {
    ap_piece *piece = (ap_piece *)ap__allocate(r, 1, sizeof *piece);
    if (!piece) return;
    *piece = ap__read_piece(r, json, r->atlas->pages[frame->page].size);
    const cJSON *size = ap__field(r, json, "size", cJSON_Object, false);
    frame->pieces = piece;
    frame->piece_count = 1;
    frame->rectangle = piece->rectangle;
    frame->rotated = piece->rotated;
    frame->flipped = piece->flipped;
    frame->offset = piece->offset;
    frame->size = size ? ap__read_size(r, size) : ap__drawn_size(piece);
}

/* A piece must lie on whole pixels of its frame, and off the pieces before it. */
static void ap__check_piece(ap__reader *r, const cJSON *json, const ap_piece *pieces, int position,
                            ap_size frame) {
    const cJSON *offset = ap__field(r, json, "offset", cJSON_Object, true);
    const int x = ap__whole(r, offset, "x", 0), y = ap__whole(r, offset, "y", 0);
    const ap_size size = ap__drawn_size(&pieces[position]);
    if (x > frame.w - size.w || y > frame.h - size.h) ap__fail(r, "it runs off the frame");
    for (int i = 0; i < position; i++)
        if (ap__share_area(ap__drawn_box(&pieces[i]), ap__drawn_box(&pieces[position])))
            ap__fail(r, "it overlaps piece %d in the frame", i);
}

static void ap__read_split_frame(ap__reader *r, const cJSON *json, ap_frame *frame) {
    frame->size = ap__read_size(r, ap__field(r, json, "size", cJSON_Object, true));
    const cJSON *list = ap__field(r, json, "pieces", cJSON_Array, true);
    const int count = cJSON_GetArraySize(list);
    if (ap__member(json, "rectangle")) ap__fail(r, "it has both a rectangle and pieces");
    if (count < 2 || count > AP_MAX_PIECES)
        ap__fail(r, "a split frame must have from 2 to %d pieces", AP_MAX_PIECES);
    ap_piece *items = (ap_piece *)ap__allocate_items(r, list, sizeof *items);
    frame->pieces = items;
    frame->offset.x = frame->offset.y = DBL_MAX;
    AP__EACH(r, item, list) {
        const int position = frame->piece_count++;
        snprintf(r->place, sizeof r->place, "frame \"%.200s\": piece %d", frame->name, position);
        items[position] = ap__read_piece(r, item, r->atlas->pages[frame->page].size);
        ap__check_piece(r, item, items, position, frame->size);
        frame->offset.x = fmin(frame->offset.x, items[position].offset.x);
        frame->offset.y = fmin(frame->offset.y, items[position].offset.y);
    }
}

static void ap__read_shapes(ap__reader *r, const cJSON *json, ap_frame *frame) {
    const cJSON *areas = ap__field(r, json, "boxes", cJSON_Object, false);
    ap_named_box *boxes = (ap_named_box *)ap__allocate_items(r, areas, sizeof *boxes);
    frame->boxes = boxes;
    AP__EACH(r, area, areas) {
        const ap_point at = ap__read_point(r, area);
        const double w = ap__number(r, area, "w"), h = ap__number(r, area, "h");
        const ap_named_box box = {ap__copy(r, area->string), {at.x, at.y, w, h}};
        if (w < 0 || h < 0) ap__fail(r, "a box cannot have a negative size");
        boxes[frame->box_count++] = box;
    }

    const cJSON *corners = ap__field(r, json, "outline", cJSON_Array, false);
    ap_point *outline = (ap_point *)ap__allocate_items(r, corners, sizeof *outline);
    frame->outline = outline;
    AP__EACH(r, corner, corners) outline[frame->corner_count++] = ap__read_point(r, corner);
}

static void ap__read_frame(ap__reader *r, const cJSON *json, ap_frame *frame) {
    snprintf(r->place, sizeof r->place, "frame \"%.200s\"", json->string);
    frame->name = ap__copy(r, json->string);
    ap__put(r->atlas, AP__FRAME, frame->name, "", "", frame);
    frame->page = ap__whole(r, json, "image", 0);
    if (frame->page >= r->atlas->page_count) ap__fail(r, "there is no image %d", frame->page);
    frame->anchor = ap__read_point(r, ap__field(r, json, "anchor", cJSON_Object, false));
    frame->nine_slice = ap__read_insets(r, ap__member(json, "nine_slice"));

    const cJSON *spots = ap__field(r, json, "points", cJSON_Object, false);
    ap_named_point *points = (ap_named_point *)ap__allocate_items(r, spots, sizeof *points);
    frame->points = points;
    AP__EACH(r, spot, spots) {
        const ap_point at = ap__read_point(r, spot);
        const ap_named_point point = {ap__copy(r, spot->string), at.x, at.y};
        points[frame->point_count++] = point;
    }
    ap__read_shapes(r, json, frame);

    if (r->failed) return;
    if (r->version > 1 && ap__member(json, "pieces")) ap__read_split_frame(r, json, frame);
    else ap__read_whole_frame(r, json, frame);
}

/* Each set and orientation name is stored once. Sprites point to this copy, not to a caller's string. */
static const char *ap__intern(ap__reader *r, const char *name) {
    const char *kept = (const char *)ap__slot(r->atlas, AP__NAME, name, "", "")->value;
    if (!kept) {
        kept = ap__copy(r, name);
        ap__put(r->atlas, AP__NAME, kept, "", "", (void *)(uintptr_t)kept);
    }
    return kept;
}

static void ap__index_sequence(ap__reader *r, ap_sequence *sequence) {
    const char *set = sequence->set, *animation = sequence->animation;
    if (ap__put(r->atlas, AP__SEQUENCE, set, animation, sequence->orientation, sequence))
        ap__fail(r, "it repeats the set, animation and orientation of an earlier one");
    ap_sequence *last = (ap_sequence *)ap__put(r->atlas, AP__ANIMATION, set, animation, "", sequence);
    sequence->sibling_ = last ? last->sibling_ : sequence;
    if (last) last->sibling_ = sequence;
}

static ap_events ap__read_events(ap__reader *r, const cJSON *step) {
    const cJSON *list = ap__field(r, step, "events", cJSON_Array, false);
    const char **names = (const char **)ap__allocate_items(r, list, sizeof *names);
    ap_events events = {names, 0};
    AP__EACH(r, name, list) {
        if (cJSON_IsString(name)) names[events.count++] = ap__copy(r, name->valuestring);
        else ap__fail(r, "an event must be text");
    }
    return events;
}

static void ap__read_data(ap__reader *r, const cJSON *json, ap_sequence *sequence) {
    const cJSON *entries = ap__field(r, json, "data", cJSON_Object, false);
    ap_value *data = (ap_value *)ap__allocate_items(r, entries, sizeof *data);
    sequence->data = data;
    AP__EACH(r, entry, entries) {
        ap_value value = {ap__copy(r, entry->string), AP_VALUE_BOOLEAN, 0, "", cJSON_IsTrue(entry) != 0};
        if (cJSON_IsString(entry)) {
            value.type = AP_VALUE_TEXT;
            value.text = ap__copy(r, entry->valuestring);
        } else if (cJSON_IsNumber(entry) && fabs(entry->valuedouble) <= DBL_MAX) {
            value.type = AP_VALUE_NUMBER;
            value.number = entry->valuedouble;
        } else if (!cJSON_IsBool(entry)) {
            ap__fail(r, "data \"%s\" must be text, a number, true or false", value.name);
        }
        data[sequence->data_count++] = value;
    }
}

static void ap__read_sequence(ap__reader *r, const cJSON *json, int position, ap_sequence *sequence) {
    snprintf(r->place, sizeof r->place, "sequence %d", position);
    sequence->set = ap__intern(r, ap__text(r, json, "set", AP__DEFAULT));
    sequence->animation = ap__copy(r, ap__text(r, json, "animation", AP__DEFAULT));
    sequence->orientation = ap__intern(r, ap__text(r, json, "orientation", AP__DEFAULT));
    if (ap__member(json, "next")) sequence->next = ap__copy(r, ap__text(r, json, "next", NULL));
    ap__index_sequence(r, sequence);

    const cJSON *steps = ap__field(r, json, "frames", cJSON_Array, true);
    const ap_frame **frames = (const ap_frame **)ap__allocate_items(r, steps, sizeof *frames);
    double *durations = (double *)ap__allocate_items(r, steps, sizeof *durations);
    ap_events *events = (ap_events *)ap__allocate_items(r, steps, sizeof *events);
    sequence->frames = frames;
    sequence->durations = durations;
    sequence->events = events;
    AP__EACH(r, step, steps) {
        const int number = sequence->frame_count++;
        const char *name = ap__text(r, step, "frame", NULL);
        frames[number] = ap_find_frame(r->atlas, name);
        if (!frames[number]) ap__fail(r, "there is no frame \"%s\"", name);
        durations[number] = ap__positive(r, step, "duration");
        events[number] = ap__read_events(r, step);
    }
    if (!sequence->frame_count) ap__fail(r, "it has no frames");
    ap__read_data(r, json, sequence);
}

static void ap__read_header(ap__reader *r, const cJSON *json) {
    const cJSON *format = ap__member(json, "format");
    if (!cJSON_IsString(format) || strcmp(format->valuestring, "atlaspack"))
        ap__fail(r, "not in atlaspack's json format");
    r->version = ap__whole(r, json, "version", 1);
    if (r->version > AP__VERSION)
        ap__fail(r, "version %d is newer than this runtime, which reads up to %d", r->version, AP__VERSION);
    r->atlas->scale = ap__member(json, "scale") ? ap__positive(r, json, "scale") : 1;
    r->atlas->premultiplied = ap__flag(r, json, "premultiplied");
}

static void ap__read_atlas(ap__reader *r, const cJSON *json) {
    ap_atlas *atlas = r->atlas;
    ap__read_header(r, json);
    const cJSON *page_list = ap__field(r, json, "images", cJSON_Array, true);
    const cJSON *frame_list = ap__field(r, json, "frames", cJSON_Object, true);
    const cJSON *sequence_list = ap__field(r, json, "sequences", cJSON_Array, false);

    /* A sequence adds at most four entries: itself, its animation, its set and its orientation. */
    const size_t entries =
        (size_t)cJSON_GetArraySize(frame_list) + 4 * (size_t)cJSON_GetArraySize(sequence_list);
    atlas->table_size_ = 2 * entries + 1;
    atlas->table_ = (ap__entry *)ap__allocate(r, atlas->table_size_, sizeof *atlas->table_);

    ap_page *pages = (ap_page *)ap__allocate_items(r, page_list, sizeof *pages);
    atlas->pages = pages;
    AP__EACH(r, item, page_list) {
        ap__read_page(r, item, atlas->page_count, &pages[atlas->page_count]);
        atlas->page_count++;
    }
    ap_frame *frames = (ap_frame *)ap__allocate_items(r, frame_list, sizeof *frames);
    atlas->frames = frames;
    AP__EACH(r, item, frame_list) ap__read_frame(r, item, &frames[atlas->frame_count++]);

    ap_sequence *sequences = (ap_sequence *)ap__allocate_items(r, sequence_list, sizeof *sequences);
    atlas->sequences = sequences;
    AP__EACH(r, item, sequence_list) {
        ap__read_sequence(r, item, atlas->sequence_count, &sequences[atlas->sequence_count]);
        atlas->sequence_count++;
    }
}

static ap_atlas *ap__parse(ap__reader *r, const char *text, size_t length) {
    /* cJSON before 1.7.18 can read one byte past a truncated text, so it gets a terminated copy. */
    char *copy = length < SIZE_MAX ? (char *)calloc(length + 1, 1) : NULL;
    r->atlas = (ap_atlas *)calloc(1, sizeof *r->atlas);
    if (copy && r->atlas) {
        const char *end = copy;
        if (length) memcpy(copy, text, length);
        cJSON *json = cJSON_ParseWithOpts(copy, &end, 1);
        if (json) ap__read_atlas(r, json);
        else ap__fail(r, "cannot be parsed: not JSON at byte %lu", (unsigned long)(end - copy));
        cJSON_Delete(json);
    } else {
        ap__fail(r, "out of memory");
    }
    free(copy);
    if (!r->failed) return r->atlas;
    ap_free(r->atlas);
    return NULL;
}

ap_atlas *ap_parse(const char *text, size_t length, ap_error *error) {
    ap__reader reader = ap__new_reader("", error);
    return ap__parse(&reader, text, length);
}

/* NULL on failure, with errno set. */
static char *ap__read_all(FILE *file, size_t *length) {
    char *text = NULL;
    *length = 0;
    for (size_t capacity = 1 << 16; capacity; capacity *= 2) {
        char *grown = (char *)realloc(text, capacity);
        if (!grown) break;
        text = grown;
        *length += fread(text + *length, 1, capacity - *length, file);
        if (ferror(file)) break;
        if (*length < capacity) return text;
    }
    free(text);
    return NULL;
}

ap_atlas *ap_load(const char *path, ap_error *error) {
    ap__reader reader = ap__new_reader(path, error);
    size_t length = 0;
    FILE *file = fopen(path, "rb");
    char *text = file ? ap__read_all(file, &length) : NULL;
    if (!text) ap__fail(&reader, "cannot be read: %s", strerror(errno));
    if (file) fclose(file);
    ap_atlas *atlas = text ? ap__parse(&reader, text, length) : NULL;
    free(text);
    return atlas;
}

void ap_free(ap_atlas *atlas) {
    while (atlas && atlas->blocks_) {
        ap__block *block = atlas->blocks_;
        atlas->blocks_ = block->previous;
        free(block);
    }
    free(atlas);
}

/* ---- Finding ---- */

static const char *ap__or_default(const char *name) { return name ? name : AP__DEFAULT; }

const ap_frame *ap_find_frame(const ap_atlas *atlas, const char *name) {
    return name ? (const ap_frame *)ap__slot(atlas, AP__FRAME, name, "", "")->value : NULL;
}

const ap_sequence *ap_find_sequence(const ap_atlas *atlas, const char *set, const char *animation,
                                    const char *orientation) {
    const char *sets[2] = {ap__or_default(set), AP__DEFAULT};
    const char *orientations[2] = {ap__or_default(orientation), AP__DEFAULT};
    void *found = NULL;
    animation = ap__or_default(animation);
    for (int i = 0; i < 4 && !found; i++)
        found = ap__slot(atlas, AP__SEQUENCE, sets[i / 2], animation, orientations[i % 2])->value;
    return (const ap_sequence *)found;
}

const ap_frame *ap_frame_at(const ap_atlas *atlas, const char *set, const char *animation,
                            const char *orientation, int number) {
    const ap_sequence *sequence = ap_find_sequence(atlas, set, animation, orientation);
    return sequence && number >= 0 && number < sequence->frame_count ? sequence->frames[number] : NULL;
}

const ap_texture *ap_page_textures(const ap_atlas *atlas, int page, const char *companion, int *count) {
    *count = 0;
    if (page < 0 || page >= atlas->page_count) return NULL;
    const ap_page *owner = &atlas->pages[page];
    const ap_textures *found = companion ? NULL : &owner->textures;
    for (int i = 0; !found && i < owner->companion_count; i++)
        if (!strcmp(owner->companions[i].suffix, companion)) found = &owner->companions[i].textures;
    if (!found) return NULL;
    *count = found->count;
    return found->items;
}

const ap_value *ap_sequence_data(const ap_sequence *sequence, const char *name) {
    for (int i = 0; sequence && name && i < sequence->data_count; i++)
        if (!strcmp(sequence->data[i].name, name)) return &sequence->data[i];
    return NULL;
}

const ap_named_box *ap_frame_boxes(const ap_atlas *atlas, const ap_frame *frame, int *count) {
    (void)atlas;
    *count = frame ? frame->box_count : 0;
    return frame ? frame->boxes : NULL;
}

const ap_point *ap_frame_outline(const ap_atlas *atlas, const ap_frame *frame, int *count) {
    (void)atlas;
    *count = frame ? frame->corner_count : 0;
    return frame ? frame->outline : NULL;
}

/* ---- Drawing ---- */

int ap_frame_pieces(const ap_atlas *atlas, const ap_frame *frame, ap_piece pieces[AP_MAX_PIECES]) {
    (void)atlas;
    memcpy(pieces, frame->pieces, (size_t)frame->piece_count * sizeof *pieces);
    return frame->piece_count;
}

/* Corners 0 to 3 of a piece in its frame, clockwise from its top left. */
static ap_point ap__corner(const ap_piece *piece, int number) {
    const ap_box box = ap__drawn_box(piece);
    const ap_point corner = {box.x + (number == 1 || number == 2) * box.w, box.y + (number >= 2) * box.h};
    return corner;
}

/* The vertex and the UV for a position in the frame. */
static void ap__put_vertex(const ap_atlas *atlas, const ap_frame *frame, const ap_piece *piece, ap_point at,
                           ap_point *vertex, ap_point *uv) {
    const ap_size page = atlas->pages[frame->page].size;
    const ap_box box = ap__drawn_box(piece);
    const double across = piece->flipped ? box.x + box.w - at.x : at.x - box.x, down = at.y - box.y;
    vertex->x = at.x - frame->anchor.x;
    vertex->y = at.y - frame->anchor.y;
    uv->x = (piece->rectangle.x + (piece->rotated ? box.h - down : across)) / page.w;
    uv->y = (piece->rectangle.y + (piece->rotated ? across : down)) / page.h;
}

void ap_frame_mesh(const ap_atlas *atlas, const ap_frame *frame, ap_mesh *mesh) {
    mesh->vertex_count = 4 * frame->piece_count;
    mesh->triangle_count = 2 * frame->piece_count;
    for (int i = 0; i < mesh->vertex_count; i++) {
        const ap_piece *piece = &frame->pieces[i / 4];
        ap__put_vertex(atlas, frame, piece, ap__corner(piece, i % 4), &mesh->vertices[i], &mesh->uvs[i]);
    }
    for (int i = 0; i < mesh->triangle_count; i++) {
        const int first = i / 2 * 4;
        mesh->triangles[i][0] = first;
        mesh->triangles[i][1] = first + 1 + i % 2;
        mesh->triangles[i][2] = first + 2 + i % 2;
    }
}

/* From the top left to the bottom right. */
static int ap__diagonal_order(const void *first, const void *second) {
    const ap_point a = *(const ap_point *)first, b = *(const ap_point *)second;
    const double diagonal = a.x + a.y - (b.x + b.y);
    return diagonal < 0 ? -1 : diagonal > 0 ? 1 : (a.x > b.x) - (a.x < b.x);
}

static void ap__add_triangle(ap_seamless_mesh *mesh, int a, int b, int c) {
    int *triangle = mesh->triangles[mesh->triangle_count++];
    triangle[0] = a;
    triangle[1] = b;
    triangle[2] = c;
}

/* Triangles from a piece's top left to its bottom right, between the upper and the lower way around. Its
   vertices are the mesh's last, from `first` on. */
static void ap__add_strip(ap_seamless_mesh *mesh, int first, const bool *is_upper) {
    const int last = mesh->vertex_count - 1;
    int upper = first + 1, lower = first + 1;
    if (last < first + 3) return; /* the program's own frame, with an empty rectangle */
    while (!is_upper[upper]) upper++;
    while (is_upper[lower]) lower++;
    ap__add_triangle(mesh, first, upper, lower);
    for (int i = first + 1; i <= last; i++) {
        int *side = is_upper[i] ? &upper : &lower;
        if (i <= *side) continue;
        ap__add_triangle(mesh, upper, i, lower);
        *side = i;
    }
}

void ap_frame_seamless_mesh(const ap_atlas *atlas, const ap_frame *frame, ap_seamless_mesh *mesh) {
    const ap_piece *pieces = frame->pieces;
    ap_point corners[4 * AP_MAX_PIECES];
    bool is_upper[8 * AP_MAX_PIECES];
    const int count = frame->piece_count;
    for (int i = 0; i < 4 * count; i++) corners[i] = ap__corner(&pieces[i / 4], i % 4);
    qsort(corners, 4 * (size_t)count, sizeof *corners, ap__diagonal_order);
    mesh->vertex_count = mesh->triangle_count = 0;
    for (const ap_piece *piece = pieces; piece < pieces + count; piece++) {
        const ap_point low = ap__corner(piece, 0), high = ap__corner(piece, 2);
        const int first = mesh->vertex_count;
        for (const ap_point *at = corners; at < corners + 4 * count; at++) {
            if (at->x < low.x || at->x > high.x || at->y < low.y || at->y > high.y) continue;
            if (at > corners && !ap__diagonal_order(at, at - 1)) continue; /* a corner of two pieces */
            const int number = mesh->vertex_count++;
            is_upper[number] = at->y <= low.y || at->x >= high.x;
            ap__put_vertex(atlas, frame, piece, *at, &mesh->vertices[number], &mesh->uvs[number]);
        }
        ap__add_strip(mesh, first, is_upper);
    }
}

ap_point ap_frame_draw_position(const ap_frame *frame, double x, double y) {
    const ap_point corner = {x - frame->anchor.x + frame->offset.x, y - frame->anchor.y + frame->offset.y};
    return corner;
}

/* ---- Playing ---- */

static void ap__show(ap_sprite *sprite, int frame_number) {
    sprite->frame_number = frame_number;
    sprite->frame = sprite->sequence->frames[frame_number];
}

static void ap__rewind(ap_sprite *sprite) {
    ap__show(sprite, 0);
    sprite->time_in_frame_ = sprite->error_ms_ = 0;
    sprite->just_completed = sprite->finished = false;
    sprite->events_are_due_ = true;
}

/* The atlas's own copy of a name. An unknown name would always fall back, so it becomes "Default". */
static const char *ap__lasting_name(const ap_atlas *atlas, const char *name) {
    return ap__or_default((const char *)ap__slot(atlas, AP__NAME, ap__or_default(name), "", "")->value);
}

bool ap_sprite_init(ap_sprite *sprite, const ap_atlas *atlas, const char *set, const char *animation,
                    const char *orientation) {
    ap_sprite fresh;
    memset(&fresh, 0, sizeof fresh);
    fresh.atlas = atlas;
    if (!ap_sprite_select(&fresh, set, animation, orientation)) return false;
    *sprite = fresh;
    return true;
}

bool ap_sprite_select(ap_sprite *sprite, const char *set, const char *animation, const char *orientation) {
    const ap_sequence *sequence = ap_find_sequence(sprite->atlas, set, animation, orientation);
    if (!sequence) return false;
    sprite->sequence = sequence;
    if (!sprite->animation || strcmp(sprite->animation, sequence->animation)) ap__rewind(sprite);
    sprite->set = ap__lasting_name(sprite->atlas, set);
    sprite->animation = sequence->animation;
    sprite->orientation = ap__lasting_name(sprite->atlas, orientation);
    const int last = sequence->frame_count - 1;
    ap__show(sprite, sprite->finished || sprite->frame_number > last ? last : sprite->frame_number);
    return true;
}

bool ap_sprite_play(ap_sprite *sprite, const char *animation, bool restart) {
    const bool found = ap_sprite_select(sprite, sprite->set, animation, sprite->orientation);
    if (found && restart) ap__rewind(sprite);
    return found;
}

bool ap_sprite_face(ap_sprite *sprite, const char *orientation) {
    return ap_sprite_select(sprite, sprite->set, sprite->animation, orientation);
}

bool ap_sprite_change_set(ap_sprite *sprite, const char *set) {
    return ap_sprite_select(sprite, set, sprite->animation, sprite->orientation);
}

/* Returns calls_left, less the calls that it made. */
static int ap__give_events(ap_sprite *sprite, int calls_left) {
    const ap_events events = sprite->sequence->events[sprite->frame_number];
    sprite->events_are_due_ = false;
    for (int i = 0; i < events.count && calls_left > 0; i++, calls_left--)
        if (sprite->on_event) sprite->on_event(sprite, events.names[i]);
    return calls_left;
}

static void ap__complete(ap_sprite *sprite, bool notify) {
    const ap_sequence *ended = sprite->sequence;
    sprite->finished = !ended->next || !ap_sprite_play(sprite, ended->next, true);
    sprite->just_completed = true;
    if (notify && sprite->on_completed) {
        sprite->on_completed(sprite, ended->animation);
        sprite->just_completed = true; /* the callback may have played something */
    }
}

/* The fraction that a duration was rounded from, such as 200/3 for 66.6667, or else the duration. */
static double ap__unrounded(double written) {
    if (written < 1) return written;
    const double from_fps = 1000 / fmax(1, round(1000 / written));
    if (fabs(from_fps - written) <= AP__FILE_ROUNDING_MS) return from_fps;
    if (fmod(round(written * 10000), 10) < 1) return written; /* fewer than four decimals */
    for (int denominator = 2; denominator <= AP__MAX_DENOMINATOR; denominator++) {
        const double fraction = round(written * denominator) / denominator;
        if (fabs(fraction - written) <= AP__FILE_ROUNDING_MS) return fraction;
    }
    return written;
}

void ap_sprite_update(ap_sprite *sprite, double elapsed_ms) {
    const double step = elapsed_ms >= 0 && elapsed_ms <= DBL_MAX ? elapsed_ms : 0;
    double remaining = sprite->time_in_frame_ + step, error_ms = sprite->error_ms_;
    if (step > floor(step)) /* whole milliseconds are exact */
        error_ms = fmin(error_ms + step * AP__FLOAT_ERROR, AP__MAX_ERROR_MS);
    int completions = 0, checkpoint = AP__MAX_CALLBACKS, events_left = AP__MAX_CALLBACKS;
    const ap_sequence *loop_start = NULL;
    double loop_ms = 0;
    sprite->just_completed = false;
    while (!sprite->finished) {
        if (sprite->events_are_due_) {
            events_left = ap__give_events(sprite, events_left);
            sprite->just_completed = completions > 0; /* even if the callback has played something */
            continue;
        }
        const double written = sprite->sequence->durations[sprite->frame_number];
        if (remaining < written - AP__MAX_ERROR_MS) break;
        const double duration = ap__unrounded(written);
        /* Even the shortest frame takes some time, and a step of the written duration is always enough. */
        const double tolerance = fmin(error_ms + AP__MIN_ERROR_MS, duration / 2) + fabs(duration - written);
        if (remaining < duration - tolerance) break;
        if (remaining <= duration + tolerance) remaining = error_ms = 0;
        else remaining -= duration;
        loop_ms += duration;
        if (sprite->frame_number + 1 < sprite->sequence->frame_count) {
            ap__show(sprite, sprite->frame_number + 1);
            sprite->events_are_due_ = true;
            continue;
        }
        ap__complete(sprite, ++completions <= AP__MAX_CALLBACKS);
        /* Skip whole loops. Brent's cycle detection finds the loop, even after a long chain of `next`. */
        if (sprite->sequence == loop_start) remaining = fmod(remaining, loop_ms);
        if (completions == checkpoint) {
            loop_start = sprite->sequence;
            loop_ms = 0;
            events_left = 0;
            checkpoint *= 2;
        }
    }
    sprite->time_in_frame_ = sprite->finished ? 0 : remaining;
    sprite->error_ms_ = error_ms;
}

ap_point ap_sprite_draw_position(const ap_sprite *sprite) {
    return ap_frame_draw_position(sprite->frame, sprite->x, sprite->y);
}

bool ap_sprite_point(const ap_sprite *sprite, const char *name, ap_point *position) {
    const ap_frame *frame = sprite->frame;
    for (int i = 0; name && i < frame->point_count; i++) {
        if (strcmp(frame->points[i].name, name)) continue;
        position->x = sprite->x - frame->anchor.x + frame->points[i].x;
        position->y = sprite->y - frame->anchor.y + frame->points[i].y;
        return true;
    }
    return false;
}

bool ap_sprite_box(const ap_sprite *sprite, const char *name, ap_box *box) {
    const ap_frame *frame = sprite->frame;
    for (int i = 0; name && i < frame->box_count; i++) {
        if (strcmp(frame->boxes[i].name, name)) continue;
        *box = frame->boxes[i].box;
        box->x += sprite->x - frame->anchor.x;
        box->y += sprite->y - frame->anchor.y;
        return true;
    }
    return false;
}

int ap_sprite_outline(const ap_sprite *sprite, ap_point *corners, int capacity) {
    const ap_frame *frame = sprite->frame;
    for (int i = 0; i < frame->corner_count && i < capacity; i++) {
        corners[i].x = sprite->x - frame->anchor.x + frame->outline[i].x;
        corners[i].y = sprite->y - frame->anchor.y + frame->outline[i].y;
    }
    return frame->corner_count;
}

bool ap_sprite_overlaps(const ap_sprite *sprite, const char *box, const ap_sprite *other,
                        const char *other_box) {
    ap_box a, b;
    return ap_sprite_box(sprite, box, &a) && ap_sprite_box(other, other_box, &b) && ap__share_area(a, b);
}

/* The position of text among lower-case words, whatever its case and the locale; -1 if it is not there. */
static int ap__word_index(const char *text, size_t length, const char *const *words, int word_count) {
    for (int w = 0; w < word_count; w++) {
        size_t i = 0;
        while (i < length && words[w][i] && (text[i] | 0x20) == words[w][i]) i++;
        if (i == length && !words[w][i]) return w;
    }
    return -1;
}

/* Degrees anticlockwise from east for "NE", "135", "left" or "up-left"; false for other names. */
static bool ap__angle_of(const char *name, double *angle) {
    static const char *const compass[] = {"e", "ene", "ne", "nne", "n", "nnw", "nw", "wnw",
                                          "w", "wsw", "sw", "ssw", "s", "sse", "se", "ese"};
    static const char *const words[] = {"right", "up", "back", "left", "down", "front"};
    static const int word_x[] = {1, 0, 0, -1, 0, 0}, word_y[] = {0, 1, 1, 0, -1, -1};
    size_t length = strlen(name);
    const int point = ap__word_index(name, length, compass, 16);
    if (point >= 0 || (length >= 1 && length <= 3 && strspn(name, "0123456789") == length)) {
        *angle = point >= 0 ? 22.5 * point : atoi(name);
        return true;
    }
    int x = 0, y = 0;
    for (;; name += length + 1) {
        length = strcspn(name, "-");
        const int word = ap__word_index(name, length, words, 6);
        if (word < 0) return false;
        x += word_x[word];
        y += word_y[word];
        if (!name[length]) break;
    }
    *angle = atan2((double)y, (double)x) * AP__DEGREES_PER_RADIAN;
    return x || y;
}

const char *ap_sprite_nearest_orientation(const ap_sprite *sprite, double dx, double dy) {
    const char *nearest = sprite->orientation;
    if (!(fabs(dx) + fabs(dy) > 0)) return nearest;
    const double wanted = atan2(-dy, dx) * AP__DEGREES_PER_RADIAN;
    double least_difference = DBL_MAX, angle;
    /* The table holds the last sequence of the circular list, so this loop goes in the file's order. */
    const ap__entry *ring =
        ap__slot(sprite->atlas, AP__ANIMATION, sprite->sequence->set, sprite->animation, "");
    const ap_sequence *last = (const ap_sequence *)ring->value;
    const ap_sequence *candidate = last;
    do {
        candidate = candidate->sibling_;
        if (!ap__angle_of(candidate->orientation, &angle)) continue;
        const double difference = fabs(remainder(angle - wanted, 360.0));
        const double tolerance = strcmp(candidate->orientation, sprite->orientation) ? -1e-9 : 1e-9;
        if (difference < least_difference + tolerance) {
            nearest = candidate->orientation;
            least_difference = difference;
        }
    } while (candidate != last);
    return nearest;
}

/* ---- SDL2 ---- */

#ifdef ATLASPACK_SDL2
#include <SDL_image.h>

static void ap__unpremultiply(SDL_Surface *rgba) {
    for (int y = 0; y < rgba->h; y++) {
        Uint8 *pixel = (Uint8 *)rgba->pixels + (ptrdiff_t)y * rgba->pitch;
        for (int x = 0; x < rgba->w; x++, pixel += 4)
            for (int channel = 0; channel < 3 && pixel[3]; channel++)
                pixel[channel] = (Uint8)SDL_min(255, (pixel[channel] * 255 + pixel[3] / 2) / pixel[3]);
    }
}

static SDL_Texture *ap__make_texture(SDL_Renderer *renderer, SDL_Surface *rgba, bool premultiplied) {
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, rgba);
    if (!texture || !premultiplied) return texture;
    const SDL_BlendFactor one = SDL_BLENDFACTOR_ONE, rest = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    const SDL_BlendOperation add = SDL_BLENDOPERATION_ADD;
    if (!SDL_SetTextureBlendMode(texture, SDL_ComposeCustomBlendMode(one, rest, add, one, rest, add)))
        return texture;
    /* The software renderer blends straight alpha only. */
    SDL_DestroyTexture(texture);
    ap__unpremultiply(rgba);
    return SDL_CreateTextureFromSurface(renderer, rgba);
}

static void ap__load_texture(ap__reader *r, ap_sdl *sdl, int position) {
    const ap_page *page = &sdl->atlas->pages[position];
    SDL_Surface *loaded = IMG_Load(page->file);
    SDL_Surface *rgba = loaded ? SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    SDL_FreeSurface(loaded);
    snprintf(r->place, sizeof r->place, "image %d", position);
    if (rgba && (rgba->w != page->size.w || rgba->h != page->size.h))
        ap__fail(r, "%s is %dx%d, not %dx%d", page->file, rgba->w, rgba->h, page->size.w, page->size.h);
    else if (rgba)
        sdl->textures[position] = ap__make_texture(sdl->renderer, rgba, sdl->atlas->premultiplied);
    if (!sdl->textures[position]) ap__fail(r, "%s: %s", page->file, SDL_GetError());
    SDL_FreeSurface(rgba);
}

ap_sdl *ap_sdl_load(SDL_Renderer *renderer, const char *path, ap_error *error) {
    ap__reader reader = ap__new_reader(path, error);
    size_t length = 0;
    SDL_RWops *file = SDL_RWFromFile(path, "rb"); /* SDL_LoadFile would lose the reason for a failure */
    char *text = file ? (char *)SDL_LoadFile_RW(file, &length, 1) : NULL;
    if (!text) ap__fail(&reader, "cannot be read: %s", SDL_GetError());
    ap_atlas *atlas = text ? ap__parse(&reader, text, length) : NULL;
    SDL_free(text);
    if (!atlas) return NULL;

    ap_sdl *sdl = (ap_sdl *)ap__allocate(&reader, 1, sizeof *sdl);
    SDL_Texture **textures =
        (SDL_Texture **)ap__allocate(&reader, (size_t)atlas->page_count, sizeof *textures);
    if (!sdl || !textures) {
        ap_free(atlas);
        return NULL;
    }
    sdl->atlas = atlas;
    sdl->renderer = renderer;
    sdl->textures = textures;
    for (int i = 0; i < atlas->page_count && !reader.failed; i++) ap__load_texture(&reader, sdl, i);
    if (!reader.failed) return sdl;
    ap_sdl_free(sdl);
    return NULL;
}

void ap_sdl_free(ap_sdl *sdl) {
    if (!sdl) return;
    for (int i = 0; i < sdl->atlas->page_count; i++)
        if (sdl->textures[i]) SDL_DestroyTexture(sdl->textures[i]);
    ap_free(sdl->atlas); /* which owns sdl itself */
}

static bool ap__draw_piece(SDL_Renderer *renderer, SDL_Texture *page, const ap_piece *piece, double x,
                           double y) {
    if (!(fabs(x) < 1e9 && fabs(y) < 1e9)) return true; /* too far off to fit an int */
    const ap_rectangle area = piece->rectangle;
    const SDL_Rect source = {area.x, area.y, area.w, area.h};
    SDL_Rect target = {(int)x, (int)y, area.w, area.h};
    if (!piece->rotated && !piece->flipped) return !SDL_RenderCopy(renderer, page, &source, &target);

    /* SDL flips before it rotates, so a rotated piece needs a vertical flip. It rotates around the
       target's top-left corner, so that corner must be where the piece's bottom-left corner goes. */
    const SDL_RendererFlip mirror = piece->rotated ? SDL_FLIP_VERTICAL : SDL_FLIP_HORIZONTAL;
    const SDL_Point pivot = {0, 0};
    if (piece->rotated) target.y += area.w;
    return !SDL_RenderCopyEx(renderer, page, &source, &target, piece->rotated ? -90 : 0, &pivot,
                             piece->flipped ? mirror : SDL_FLIP_NONE);
}

bool ap_sdl_draw_frame(const ap_sdl *sdl, const ap_frame *frame, double x, double y) {
    if (!frame) return SDL_SetError("atlaspack: there is no such frame") == 0;
    /* The position is rounded once for all pieces, so that no gap can open between them. */
    const ap_point corner = ap_frame_draw_position(frame, x, y);
    for (const ap_piece *piece = frame->pieces; piece < frame->pieces + frame->piece_count; piece++) {
        const double left = floor(corner.x) + (piece->offset.x - frame->offset.x);
        const double top = floor(corner.y) + (piece->offset.y - frame->offset.y);
        if (!ap__draw_piece(sdl->renderer, sdl->textures[frame->page], piece, left, top)) return false;
    }
    return true;
}

bool ap_sdl_draw_centered(const ap_sdl *sdl, const ap_frame *frame, double x, double y) {
    if (frame) {
        x += frame->anchor.x - floor(frame->size.w / 2.0);
        y += frame->anchor.y - floor(frame->size.h / 2.0);
    }
    return ap_sdl_draw_frame(sdl, frame, x, y);
}

bool ap_sdl_draw_sprite(const ap_sdl *sdl, const ap_sprite *sprite) {
    return ap_sdl_draw_frame(sdl, sprite->frame, sprite->x, sprite->y);
}
#endif /* ATLASPACK_SDL2 */
#endif /* ATLASPACK_IMPLEMENTATION */

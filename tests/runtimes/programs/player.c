/* Answers the commands of playback.toml with the C runtime. It is also compiled as C++. */
#define ATLASPACK_IMPLEMENTATION
#include "atlaspack.h"

typedef struct player {
    ap_atlas *atlas;
    ap_sprite sprite, kept;
    char then[64], trigger[64], reaction[64], heard[512];
    int calls, events;
    const char *ended;
} player;

static void hear(player *p, const char *format, const char *event, int frame_number) {
    const size_t used = strlen(p->heard);
    if (p->calls + p->events <= 8) snprintf(p->heard + used, sizeof p->heard - used, format, event, frame_number);
}

static void on_event(ap_sprite *sprite, const char *event) {
    player *p = (player *)sprite->user_data;
    p->events++;
    hear(p, " %s@%d", event, sprite->frame_number);
    if (!strcmp(event, p->trigger)) ap_sprite_play(sprite, p->reaction, true);
}

static void on_completed(ap_sprite *sprite, const char *animation) {
    player *p = (player *)sprite->user_data;
    p->calls++;
    p->ended = animation;
    hear(p, " %s", "|", 0);
    if (*p->then) ap_sprite_play(sprite, p->then, true);
}

/* The text goes in a buffer of just its size, so that the sanitizer sees any read past the end. */
static ap_atlas *parse_file(const char *path, ap_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) abort();
    fseek(file, 0, SEEK_END);
    size_t length = (size_t)ftell(file);
    char *text = (char *)malloc(length);
    rewind(file);
    ap_atlas *atlas = ap_parse(text, fread(text, 1, length, file), error);
    fclose(file);
    free(text);
    return atlas;
}

static void load(player *p, ap_atlas *(*read)(const char *, ap_error *), const char *path) {
    ap_error error;
    ap_free(p->atlas);
    const ap_atlas *a = p->atlas = read(path, &error);
    if (!a) printf("error: %s", error.message);
    else printf("pages=%d frames=%d sequences=%d scale=%g%s", a->page_count, a->frame_count,
                a->sequence_count, a->scale, a->premultiplied ? " premultiplied" : "");
}

static void print_page(const ap_page *page) {
    printf("%s %dx%d", page->file, page->size.w, page->size.h);
    for (int i = 0; i < page->companion_count; i++)
        printf(" %s=%s", page->companions[i].suffix, page->companions[i].file);
}

static void print_frame(const ap_frame *f) {
    const ap_insets *n = f->nine_slice;
    printf("page=%d rectangle=%d,%d,%d,%d offset=%g,%g size=%dx%d anchor=%g,%g%s%s", f->page, f->rectangle.x,
           f->rectangle.y, f->rectangle.w, f->rectangle.h, f->offset.x, f->offset.y, f->size.w, f->size.h,
           f->anchor.x, f->anchor.y, f->rotated ? " rotated" : "", f->flipped ? " flipped" : "");
    if (n) printf(" nine_slice=%d,%d,%d,%d", n->left, n->top, n->right, n->bottom);
    for (int i = 0; i < f->point_count; i++)
        printf(" %s=%g,%g", f->points[i].name, f->points[i].x, f->points[i].y);
}

static void print_textures(const ap_atlas *atlas, int page, const char *companion) {
    int count;
    const ap_texture *textures = ap_page_textures(atlas, page, companion, &count);
    printf("%d:", count);
    for (int i = 0; i < count; i++) printf(" %s=%s", textures[i].encoding, textures[i].file);
}

static void print_pieces(const ap_atlas *atlas, const ap_frame *frame) {
    ap_piece pieces[AP_MAX_PIECES];
    const int count = ap_frame_pieces(atlas, frame, pieces);
    printf("page=%d", frame->page);
    for (const ap_piece *p = pieces; p < pieces + count; p++)
        printf(" | %d,%d,%d,%d at %g,%g%s%s", p->rectangle.x, p->rectangle.y, p->rectangle.w, p->rectangle.h,
               p->offset.x, p->offset.y, p->rotated ? " rotated" : "", p->flipped ? " flipped" : "");
}

static void print_mesh(const ap_point *vertices, const ap_point *uvs, int vertex_count, int (*triangles)[3],
                       int triangle_count) {
    for (int i = 0; i < vertex_count; i++)
        printf("%g,%g,%g,%g ", vertices[i].x, vertices[i].y, uvs[i].x, uvs[i].y);
    printf("|");
    for (int i = 0; i < triangle_count; i++) printf(" %d,%d,%d", triangles[i][0], triangles[i][1], triangles[i][2]);
}

static void print_box(ap_box box) { printf("%g,%g,%g,%g", box.x, box.y, box.w, box.h); }

static void print_shapes(const ap_atlas *atlas, const ap_frame copy) {
    int count;
    const ap_named_box *boxes = ap_frame_boxes(atlas, &copy, &count);
    printf("boxes:");
    for (int i = 0; i < count; i++) {
        printf(" %s=", boxes[i].name);
        print_box(boxes[i].box);
    }
    const ap_point *corners = ap_frame_outline(atlas, &copy, &count);
    printf(" outline:");
    for (int i = 0; i < count; i++) printf(" %g,%g", corners[i].x, corners[i].y);
}

static bool print_outline(const ap_sprite *sprite) {
    const int count = ap_sprite_outline(sprite, NULL, 0);
    ap_point *corners = (ap_point *)malloc((size_t)count * sizeof *corners);
    ap_sprite_outline(sprite, corners, count);
    for (int i = 0; i < count; i++) printf("%s%g,%g", i ? " " : "", corners[i].x, corners[i].y);
    free(corners);
    return count > 0;
}

static bool print_value(const ap_value *value) {
    if (!value) return false;
    if (value->type == AP_VALUE_NUMBER) printf("number %g", value->number);
    if (value->type == AP_VALUE_TEXT) printf("text <%s>", value->text);
    if (value->type == AP_VALUE_BOOLEAN) printf("boolean %s", value->boolean ? "true" : "false");
    return true;
}

static void print_state(player *p, bool accepted) {
    const ap_sprite *s = &p->sprite;
    printf("%s%s %d %s%s%s", accepted ? "" : "refused ", s->animation, s->frame_number, s->frame->name,
           s->just_completed ? " completed" : "", s->finished ? " finished" : "");
    if (p->calls) printf(" calls=%d:%s", p->calls, p->ended);
    if (p->events) printf(" events=%d:%s", p->events, p->heard);
    p->calls = p->events = 0;
    p->heard[0] = '\0';
}

#define IS(name) (!strcmp(command, name))

/* False where the answer is "none". */
static bool answer(player *p, const char *command, char **a) {
    ap_sprite *sprite = &p->sprite;
    const ap_frame *frame;
    ap_point at;
    if (IS("load")) load(p, ap_load, a[0]);
    else if (IS("parse")) load(p, parse_file, a[0]);
    else if (IS("page")) print_page(&p->atlas->pages[atoi(a[0])]);
    else if (IS("textures")) print_textures(p->atlas, atoi(a[0]), a[1]);
    else if (IS("pieces")) print_pieces(p->atlas, ap_find_frame(p->atlas, a[0]));
    else if (IS("shapes")) print_shapes(p->atlas, *ap_find_frame(p->atlas, a[0]));
    else if (IS("outline")) return print_outline(sprite);
    else if (IS("data")) return print_value(ap_sequence_data(sprite->sequence, a[0]));
    else if (IS("overlaps")) printf(ap_sprite_overlaps(sprite, a[0], &p->kept, a[1]) ? "yes" : "no");
    else if (IS("play") || IS("restart")) print_state(p, ap_sprite_play(sprite, a[0], IS("restart")));
    else if (IS("face")) print_state(p, ap_sprite_face(sprite, a[0]));
    else if (IS("set")) print_state(p, ap_sprite_change_set(sprite, a[0]));
    else if (IS("select")) print_state(p, ap_sprite_select(sprite, a[0], a[1], a[2]));
    else if (IS("nearest")) printf("%s", ap_sprite_nearest_orientation(sprite, atof(a[0]), atof(a[1])));
    else if (IS("mesh")) {
        ap_mesh m;
        ap_frame_mesh(p->atlas, ap_find_frame(p->atlas, a[0]), &m);
        print_mesh(m.vertices, m.uvs, m.vertex_count, m.triangles, m.triangle_count);
    } else if (IS("seamless")) {
        ap_seamless_mesh m;
        ap_frame_seamless_mesh(p->atlas, ap_find_frame(p->atlas, a[0]), &m);
        print_mesh(m.vertices, m.uvs, m.vertex_count, m.triangles, m.triangle_count);
    } else if (IS("box")) {
        ap_box box;
        if (!ap_sprite_box(sprite, a[0], &box)) return false;
        print_box(box);
    } else if (IS("keep")) {
        p->kept = *sprite;
        print_state(p, true);
    } else if (IS("on")) {
        snprintf(p->trigger, sizeof p->trigger, "%s", a[0]);
        snprintf(p->reaction, sizeof p->reaction, "%s", a[1]);
        print_state(p, true);
    } else if (IS("frame")) {
        if (!(frame = ap_find_frame(p->atlas, a[0]))) return false;
        print_frame(frame);
    } else if (IS("frame_at")) {
        if (!(frame = ap_frame_at(p->atlas, a[0], a[1], a[2], atoi(a[3])))) return false;
        printf("%s", frame->name);
    } else if (IS("sprite")) {
        if (!ap_sprite_init(sprite, p->atlas, a[0], a[1], a[2])) return false;
        sprite->on_completed = on_completed;
        sprite->on_event = on_event;
        sprite->user_data = p;
        p->then[0] = p->trigger[0] = '\0';
        print_state(p, true);
    } else if (IS("then")) {
        snprintf(p->then, sizeof p->then, "%s", a[0]);
        print_state(p, true);
    } else if (IS("update")) {
        ap_sprite_update(sprite, atof(a[0]));
        print_state(p, true);
    } else if (IS("run")) {
        for (int left = atoi(a[1]); left > 0; left--) {
            ap_sprite_update(sprite, atof(a[0]));
            printf("%d", sprite->frame_number);
        }
    } else if (IS("move")) {
        sprite->x = atof(a[0]);
        sprite->y = atof(a[1]);
        at = ap_sprite_draw_position(sprite);
        printf("%g,%g", at.x, at.y);
    } else if (IS("point")) {
        if (!ap_sprite_point(sprite, a[0], &at)) return false;
        printf("%g,%g", at.x, at.y);
    } else abort();
    return true;
}

int main(void) {
    static player p;
    char line[4096]; /* reused, so a runtime that kept a caller's string would go wrong */
    while (fgets(line, sizeof line, stdin)) {
        char *command = strtok(line, "\t\r\n"), *arguments[4];
        for (int i = 0; i < 4; i++) arguments[i] = strtok(NULL, "\t\r\n");
        puts(answer(&p, command, arguments) ? "" : "none");
    }
    ap_free(p.atlas);
    return 0;
}

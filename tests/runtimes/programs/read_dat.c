/* Reads a .dat file the way that the games it is made for do, and prints "NAME FILE TICKS" for each frame. */
#include <stdio.h>

int main(int argc, char *argv[]) {
    char name[50], filename[255];
    int count, ticks;
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) return 2;
    while (!feof(file)) {
        /* Such a game would take its stale buffers for one more animation here. */
        if (fscanf(file, "%s", name) != 1 || fscanf(file, "%d", &count) != 1) return 1;
        for (int i = 0; i < count; i++) {
            if (fscanf(file, "%s %d", filename, &ticks) != 2) return 1;
            printf("%s %s %d\n", name, filename, ticks);
        }
    }
    return fclose(file);
}

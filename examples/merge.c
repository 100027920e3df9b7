/* Sets prefabs side by side, from west to east, and saves them as one. It works on Minecraft
 * builds too. usage: merge OUT.tts FIRST.tts SECOND.tts... */
#include <stdio.h>
#include <stdlib.h>
#include <trueshape/trueshape.h>

enum { GAP = 2 };

static ts_error error;

static void check(ts_status status)
{
    if (status != TS_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static void show(const ts_warnings *warnings)
{
    for (size_t i = 0; i < ts_warnings_count(warnings); i++)
        fprintf(stderr, "warning: %s\n", ts_warnings_item(warnings, i));
}

static ts_build *open_build(const ts_context *context, const char *path)
{
    ts_build *build;
    check(ts_build_open(context, path, NULL, &build, &error));
    show(ts_build_warnings(build));
    return build;
}

int main(int count, char **paths)
{
    if (count < 4) {
        fputs("usage: merge OUT.tts FIRST.tts SECOND.tts...\n", stderr);
        return 2;
    }
    ts_context *context;
    check(ts_context_create_native(NULL, &context, &error));
    ts_build *street = open_build(context, paths[2]);
    for (int i = 3; i < count; i++) {
        ts_build *piece = open_build(context, paths[i]);
        ts_area area = ts_build_area(street);
        ts_cell at = {area.max.x + 1 + GAP, area.min.y, area.min.z};
        check(ts_build_paste(street, piece, at, NULL, &error));
        show(ts_build_outcome(street)->warnings);
        ts_build_destroy(piece);
    }

    ts_files *files;
    check(ts_build_write(street, paths[1], NULL, &files, &error));
    show(ts_files_warnings(files));
    check(ts_files_save(context, ts_files_items(files), ts_files_count(files), NULL, &error));
    ts_area area = ts_build_area(street);
    printf("wrote %s, %d cells from west to east\n", paths[1], (int)(area.max.x - area.min.x + 1));

    ts_files_destroy(files);
    ts_build_destroy(street);
    ts_context_destroy(context);
    return 0;
}

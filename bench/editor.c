/* From the choice of a file in the editor to its picture, against loading and meshing in Node. */
#include "bench.h"

#include <string.h>

void bench_editor(bench_scene *scene)
{
    if (strcmp(scene->name, "spawn") != 0 && strcmp(scene->name, "generated") != 0)
        return;
    enum { ON_SCREEN, NODE, CALLS, FIGURE_COUNT };
    static const char *const keys[FIGURE_COUNT] = {"onScreen", "node", "callsPerSection"};
    double figures[FIGURE_COUNT];
    script_figures("bench/js/editor.ts", scene->path, keys, figures, FIGURE_COUNT);
    report_extra("editor-on-screen", scene->name, figures[ON_SCREEN], "ms");
    report_extra("editor-node-load-and-mesh", scene->name, figures[NODE], "ms");
    report_extra("editor-over-node", scene->name, figures[ON_SCREEN] / figures[NODE], "times");
    report_extra("editor-draw-calls", scene->name, figures[CALLS], "a section");
}

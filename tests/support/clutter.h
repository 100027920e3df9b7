/* Seeded worlds full of awkward blocks, for tests that compare two ways to an answer. */
#ifndef TESTS_SUPPORT_CLUTTER_H
#define TESTS_SUPPORT_CLUTTER_H

#include "support/random.h"
#include "support/scene.h"

/* How far the boxes and footprints of these blocks reach from their cell. */
enum { CLUTTER_REACH = 3 };

/* An empty world whose registry also has blocks that overhang, float and cover other cells. */
scene clutter_open(const char *game);
ts_cell clutter_cell(ts_area area, random_source *random);
void clutter_scatter(scene place, ts_area area, int count, random_source *random);
/* One set, fill, section or unload, whose blocks stay in the area. */
void clutter_edit(scene place, ts_area area, random_source *random);

#endif

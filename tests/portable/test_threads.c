/* Threads share a world through a const pointer. Built with ThreadSanitizer, this finds a query
 * that writes to it. */
#include "portable/questions.h"
#include "support/check.h"

#include <pthread.h>

enum { READERS = 3 };

typedef struct reader {
    const course *place;
    uint32_t threads;
    answers sum;
    uint64_t edges, overlaps, quads, brightness;
} reader;

static void read_shapes(reader *self)
{
    const ts_world *world = self->place->world;
    ts_error error;
    for (int32_t i = 0; i < COURSE_SIDE * COURSE_SIDE; i++) {
        ts_cell cell = self->place->corner;
        cell.x += i % COURSE_SIDE;
        cell.z += i / COURSE_SIDE;
        const ts_shape *shape = ts_world_shape(world, cell, TS_LAYER_SELECTION, NULL).shape;
        ts_edge edges[64];
        self->edges += ts_shape_outline(shape, i % 2 * TS_OUTLINE_PUSH, edges, COUNT_OF(edges));
        ts_box box = {{cell.x, cell.y, cell.z}, {cell.x + 1.5, cell.y + 1.5, cell.z + 1.5}};
        ts_overlap_result found;
        require_ok(ts_world_overlap(world, &box, TS_LAYER_COLLISION, NULL, NULL, 0, &found, &error),
                   &error);
        self->overlaps += found.count;
    }
}

static void draw_world(reader *self)
{
    const ts_render_options options = {
        .size = sizeof options, .width = 96, .height = 64, .samples = 1, .threads = self->threads};
    ts_error error;
    ts_image *image;
    require_ok(ts_world_render(self->place->world, &options, &image, &error), &error);
    for (size_t i = 0; i < options.width * options.height * 4; i++)
        self->brightness += ts_image_pixels(image)[i];
    ts_image_destroy(image);

    ts_mesh *mesh;
    require_ok(ts_world_mesh(self->place->world, NULL, &mesh, &error), &error);
    self->quads = ts_mesh_quad_count(mesh);
    ts_mesh_destroy(mesh);
}

static void *read_world(void *argument)
{
    reader *self = argument;
    ask_questions(self->place, self->threads, &self->sum);
    read_shapes(self);
    draw_world(self);
    return NULL;
}

/* The world is new, so anything that a query worked out on first use would be raced for. */
static void read_at_once(size_t index, ts_path path)
{
    course place = course_open(test_context(), index);
    assert_ok(ts_world_set_path(place.world, path, &test_error));
    reader readers[READERS];
    pthread_t threads[READERS];
    for (uint32_t i = 0; i < READERS; i++) {
        readers[i] = (reader){.place = &place, .threads = 1 + i % 2};
        assert_int_equal(pthread_create(&threads[i], NULL, read_world, &readers[i]), 0);
    }
    for (size_t i = 0; i < READERS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);

    reader alone = {.place = &place, .threads = 1};
    read_world(&alone);
    assert_true(alone.edges > 0 && alone.overlaps > 0 && alone.quads > 0);
    for (size_t i = 0; i < READERS; i++) {
        assert_int_equal(readers[i].sum.hash, alone.sum.hash);
        assert_int_equal(readers[i].edges, alone.edges);
        assert_int_equal(readers[i].overlaps, alone.overlaps);
        assert_int_equal(readers[i].quads, alone.quads);
        assert_int_equal(readers[i].brightness, alone.brightness);
    }
    course_close(place);
}

static void readers_at_once_get_the_answers_of_one_alone(void **unused)
{
    (void)unused;
    static const size_t eras[] = {0, 3, 8}; /* Beta, 1.12.2 and 1.21.4 */
    for (ts_path path = TS_PATH_PLAIN; ts_path_name(path); path++)
        for (size_t i = 0; i < COUNT_OF(eras) && ts_path_is_available(path); i++)
            read_at_once(eras[i], path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(readers_at_once_get_the_answers_of_one_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

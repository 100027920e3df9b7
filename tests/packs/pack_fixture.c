#include "pack_fixture.h"

enum { TEXT_LIMIT = 4096, BOX_LIMIT = 16 };

ts_status load_pack(ts_registry *registry, const char *json)
{
    char text[TEXT_LIMIT];
    assert_in_range(snprintf(text, sizeof text, "%s", json), 0, sizeof text - 1);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    const ts_file file = text_file("test.json", text);
    return ts_registry_load_pack(registry, &file, &test_error);
}

scene scene_with_pack(const char *game, const char *members)
{
    char text[TEXT_LIMIT];
    (void)snprintf(text, sizeof text, "{'format': 1, %s}", members);
    scene place = scene_open(game);
    assert_ok(load_pack(place.registry, text));
    return place;
}

static const ts_shape *parse_shape(ts_shape_pool *pool, const char *text)
{
    ts_box boxes[BOX_LIMIT];
    size_t count = 0;
    for (char *end; *text != '\0' && count < BOX_LIMIT; count++, text += *text == ',')
        for (int i = 0; i < 6; i++, text = end)
            (i < 3 ? boxes[count].min : boxes[count].max)[i % 3] = strtod(text, &end) / 16;
    const ts_shape *shape;
    assert_ok(ts_shape_from_boxes(pool, boxes, count, &shape, &test_error));
    return shape;
}

void check_boxes(const ts_shape *shape, const char *boxes, bool as_solid, const char *file,
                 int line)
{
    ts_shape_pool *pool;
    assert_ok(ts_shape_pool_create(test_context(), &pool, &test_error));
    const ts_shape *expected = parse_shape(pool, boxes), *actual;
    size_t count = ts_shape_box_count(shape);
    assert_ok(ts_shape_from_boxes(pool, ts_shape_boxes(shape), count, &actual, &test_error));
    bool is_same = as_solid ? ts_shape_same_solid(actual, expected) : actual == expected;
    ts_shape_pool_destroy(pool);
    if (is_same)
        return;
    for (const ts_box *box = ts_shape_boxes(shape); count-- > 0; box++)
        print_error("has %g %g %g %g %g %g\n", box->min[0] * 16, box->min[1] * 16, box->min[2] * 16,
                    box->max[0] * 16, box->max[1] * 16, box->max[2] * 16);
    fail_at(file, line, "expected %s", boxes);
}

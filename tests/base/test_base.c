#include "support/check.h"

#include "base/buffer.h"
#include "base/cells.h"
#include "base/map.h"
#include "base/options.h"
#include "base/tree.h"

#include <stdatomic.h>

static void a_map_keeps_every_key(void **unused)
{
    (void)unused;
    tsi_map map = {.keys.context = test_context()};
    uint32_t value;
    for (uint32_t key = 0; key < 5000; key++)
        assert_non_null(tsi_map_put(&map, &key, sizeof key, key * 3));
    assert_non_null(tsi_map_put(&map, "", 0, 7));
    for (uint32_t key = 0; key < 6000; key++) {
        assert_int_equal(tsi_map_find(&map, &key, sizeof key, &value), key < 5000);
        assert_int_equal(value, (key < 5000 ? key : 4999) * 3);
    }
    assert_true(tsi_map_find(&map, "", 0, &value) && value == 7);
    tsi_map_free(&map);
}

static void a_buffer_writes_both_byte_orders_and_text(void **unused)
{
    (void)unused;
    tsi_buffer buffer = {.context = test_context()};
    tsi_buffer_append_le(&buffer, 0x616263, 3);
    tsi_buffer_append_be(&buffer, 0x616263, 2);
    tsi_buffer_print(&buffer, "%d", 42);
    assert_string_equal((const char *)buffer.bytes, "cbabc42");
    assert_null(tsi_buffer_extend(&buffer, SIZE_MAX - 2));
    assert_fails(tsi_buffer_status(&buffer, &test_error), TS_ERR_MEMORY, "memory");
    tsi_buffer_free(&buffer);
}

static void options_from_an_older_header_get_defaults(void **unused)
{
    (void)unused;
    ts_limits older = {
        .size = offsetof(ts_limits, inflated_bytes), .cells = 9, .inflated_bytes = 1};
    ts_limits read;
    assert_ok(TSI_READ_OPTIONS(&read, &older, &test_error));
    assert_int_equal(read.cells, 9);
    assert_int_equal(read.inflated_bytes, 0);
    older.size = 0;
    assert_fails(TSI_READ_OPTIONS(&read, &older, &test_error), TS_ERR_ARGUMENT, "size");
}

static void areas_too_large_to_count_saturate(void **unused)
{
    (void)unused;
    ts_cell low = {INT32_MIN, INT32_MIN, INT32_MIN}, high = {INT32_MAX, INT32_MAX, INT32_MAX};
    assert_true(tsi_area_cells(tsi_area_between(high, low)) == UINT64_MAX);
    assert_int_equal(tsi_area_cells(tsi_area_between((ts_cell){1, 2, 3}, (ts_cell){0, 0, 0})), 24);
    assert_int_equal(tsi_area_cells(TSI_EMPTY_AREA), 0);
}

static void a_fault_in_json_gets_its_line(void **unused)
{
    (void)unused;
    ts_tree tree;
    ts_file good = text_file("good.json", "\xef\xbb\xbf{\"a\":\r\n [1, 2]}");
    ts_file bad = text_file("bad.json", "{\"a\":\n\n [1, ]}");
    assert_ok(tsi_tree_parse(test_context(), &good, &tree, &test_error));
    assert_int_equal(tsi_node_member(tree.root, "a")->count, 2);
    tsi_tree_free(&tree);
    assert_fails(tsi_tree_parse(test_context(), &bad, &tree, &test_error), TS_ERR_FORMAT,
                 "bad.json");
    assert_non_null(strstr(test_error.message, "3"));
}

static void count_visits(void *visits, size_t first, size_t end)
{
    for (; first < end; first++)
        atomic_fetch_add((atomic_int *)visits + first, 1);
}

static void ranges_cover_each_index_once(void **unused)
{
    (void)unused;
    static atomic_int visits[1002];
    tsi_run_ranges(test_context(), 3, 1001, 10, count_visits, visits);
    for (size_t i = 0; i < COUNT_OF(visits); i++)
        assert_int_equal(visits[i], i < 1001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_keeps_every_key),
        cmocka_unit_test(a_buffer_writes_both_byte_orders_and_text),
        cmocka_unit_test(options_from_an_older_header_get_defaults),
        cmocka_unit_test(areas_too_large_to_count_saturate),
        cmocka_unit_test(a_fault_in_json_gets_its_line),
        cmocka_unit_test(ranges_cover_each_index_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

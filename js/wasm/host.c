#include "host.h"

#include <wasm_simd128.h>

#define IMPORT(name) __attribute__((import_module("host"), import_name(name)))

IMPORT("inflate") ts_compression_fn host_inflate;
IMPORT("deflate") ts_compression_fn host_deflate;
IMPORT("expandLz4") ts_status host_expand_lz4(void *, const uint8_t *, size_t, uint8_t *, size_t);
IMPORT("parseJson") ts_status host_parse_json(void *, const char *, size_t, ts_tree *, size_t *);

IMPORT("xmlParse")
ts_status host_xml_parse(void *, const uint8_t *, size_t, ts_xml_node *, ts_xml_fault *);
IMPORT("xmlDestroy") void host_xml_destroy(void *, ts_xml_node);
IMPORT("xmlDescribe") size_t host_xml_describe(void *, ts_xml_node, ts_xml_info *, char *, size_t);
IMPORT("xmlText") size_t host_xml_text(void *, ts_xml_node, char *, size_t);
IMPORT("xmlSelect")
ts_status host_xml_select(void *, ts_xml_node, const char *, ts_xml_node *, size_t, size_t *);
IMPORT("xmlSetAttribute")
ts_status host_xml_set_attribute(void *, ts_xml_node, const char *, const char *);
IMPORT("xmlInsert") ts_status host_xml_insert(void *, ts_xml_node, ts_xml_node, ts_xml_node);
IMPORT("xmlRemove") ts_status host_xml_remove(void *, ts_xml_node);

IMPORT("progress") ts_progress_fn host_progress;
IMPORT("block") bool host_block(void *user, ts_state state, int32_t x, int32_t y, int32_t z);

static const ts_xml_codec xml = {
    .size = sizeof xml,
    .parse = host_xml_parse,
    .destroy = host_xml_destroy,
    .describe = host_xml_describe,
    .text = host_xml_text,
    .select = host_xml_select,
    .set_attribute = host_xml_set_attribute,
    .insert = host_xml_insert,
    .remove = host_xml_remove,
};

ts_context *tsjs_context_create(void)
{
    const ts_codecs codecs = {
        .size = sizeof codecs,
        .inflate = host_inflate,
        .deflate = host_deflate,
        .expand_lz4 = host_expand_lz4,
        .parse_json = host_parse_json,
        .xml = &xml,
    };
    const ts_context_options options = {.size = sizeof options, .codecs = &codecs};
    ts_context *context;
    return ts_context_create(&options, &context, NULL) == TS_OK ? context : NULL;
}

int32_t tsjs_cast_ray(const ts_world *world, double x, double y, double z, double to_x, double to_y,
                      double to_z, const ts_ray_options *options, ts_hit *hit, ts_error *error)
{
    /* These are read in pairs, and a load that spans two stores waits for both to finish. */
    ts_ray ray = {{[2] = z}, {[2] = to_z}};
    wasm_v128_store(ray.from, wasm_f64x2_make(x, y));
    wasm_v128_store(ray.to, wasm_f64x2_make(to_x, to_y));
    ts_hit found;
    ts_status status = ts_world_cast_ray(world, &ray, options, options ? &found : hit, error);
    if (status != TS_OK)
        return (int32_t)status;
    if (options)
        *hit = found;
    return -(int32_t)hit->hit;
}

static bool filter(void *user, ts_state state, ts_cell cell)
{
    return host_block(user, state, cell.x, cell.y, cell.z);
}

static bool visit(void *user, ts_cell cell, ts_state state)
{
    return host_block(user, state, cell.x, cell.y, cell.z);
}

ts_progress_fn *tsjs_progress(void)
{
    return host_progress;
}

tsjs_filter_fn *tsjs_filter(void)
{
    return filter;
}

ts_cell_fn *tsjs_visit(void)
{
    return visit;
}

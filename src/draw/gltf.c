/* The file has one mesh, with a primitive for each material. The primitives share one view of
 * interleaved positions and normals, and one run of indices, since every quad has the same six. */
#include "draw/gltf.h"

#include "base/cells.h"
#include "base/map.h"
#include "draw/look.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { VERTEX_BYTES = 24, QUAD_BYTES = 4 * VERTEX_BYTES, QUAD_INDEX_BYTES = 24 };

typedef struct material {
    ts_quad sample;
    size_t first, count, written; /* in quads */
    float min[3], max[3];
} material;

typedef struct model {
    const ts_context *context;
    const ts_registry *registry;
    const tsi_quads *quads;
    bool flips_z;
    tsi_map index; /* of materials */
    TSI_ARRAY(material) materials;
    uint32_t *material_of; /* each quad */
    size_t largest;        /* count of one material */
} model;

/* A quad in glTF's right-handed axes. */
static ts_quad quad_at(const model *work, size_t index)
{
    ts_quad quad = work->quads->items[index];
    if (work->flips_z) {
        float low = quad.min[2];
        quad.min[2] = 0 - quad.max[2];
        quad.max[2] = 0 - low;
        quad.face ^= tsi_face_axis((ts_face)quad.face) == 2;
    }
    return quad;
}

static bool find_material(model *work, const ts_quad *quad, uint32_t *found)
{
    const uint32_t key[3] = {quad->state, quad->colour, quad->paint};
    if (work->materials.count > 0 && tsi_map_find(&work->index, key, sizeof key, found))
        return true;
    *found = (uint32_t)work->materials.count;
    material added = {.sample = *quad,
                      .min = {INFINITY, INFINITY, INFINITY},
                      .max = {-INFINITY, -INFINITY, -INFINITY}};
    return tsi_map_put(&work->index, key, sizeof key, *found) &&
           TSI_PUSH(work->context, &work->materials, added);
}

static ts_status sort_into_materials(model *work, ts_error *error)
{
    work->material_of = tsi_alloc(work->context, work->quads->count, sizeof *work->material_of);
    if (!work->material_of)
        return tsi_fail_memory(error);
    for (size_t i = 0; i < work->quads->count; i++) {
        ts_quad quad = quad_at(work, i);
        if (!find_material(work, &quad, &work->material_of[i]))
            return tsi_fail_memory(error);
        material *owner = &work->materials.items[work->material_of[i]];
        owner->count++;
        for (int axis = 0; axis < 3; axis++) {
            owner->min[axis] = fminf(owner->min[axis], quad.min[axis]);
            owner->max[axis] = fmaxf(owner->max[axis], quad.max[axis]);
        }
    }
    for (size_t i = 0, first = 0; i < work->materials.count; i++) {
        material *each = &work->materials.items[i];
        each->first = first;
        first += each->count;
        work->largest = each->count > work->largest ? each->count : work->largest;
    }
    return TS_OK;
}

/* Nine digits read back to the same float. The decimal mark must not follow the host's locale. */
static void print_numbers(tsi_buffer *json, const char *key, const float *numbers, int count)
{
    tsi_buffer_print(json, "\"%s\":", key);
    for (int i = 0; i < count; i++) {
        char text[32];
        snprintf(text, sizeof text, "%.9g", (double)numbers[i]);
        int whole = (int)strspn(text, "+-0123456789e");
        const char *fraction = text + whole + strcspn(text + whole, "0123456789");
        tsi_buffer_print(json, "%c%.*s%s%s", i ? ',' : '[', whole, text, *fraction ? "." : "",
                         fraction);
    }
    tsi_buffer_print(json, "]");
}

/* The length of the well-formed UTF-8 sequence of several bytes that starts here, or 0. */
static int sequence_length(const uint8_t *text)
{
    int length = *text >= 0xf5 ? 0 : *text >= 0xf0 ? 4 : *text >= 0xe0 ? 3 : *text >= 0xc2 ? 2 : 0;
    uint8_t low = *text == 0xe0 ? 0xa0 : *text == 0xf0 ? 0x90 : 0x80;
    uint8_t high = *text == 0xed ? 0x9f : *text == 0xf4 ? 0x8f : 0xbf;
    for (int i = 1; i < length; i++, low = 0x80, high = 0xbf) {
        if (text[i] < low || text[i] > high)
            return 0;
    }
    return length;
}

/* A block's name comes from a user's file, and may hold any bytes. */
static void print_escaped(tsi_buffer *json, const char *name)
{
    for (const uint8_t *at = (const uint8_t *)name; *at; at++) {
        int length = *at < 0x80 ? 1 : sequence_length(at);
        if (length == 0 || *at < ' ' || *at == '"' || *at == '\\') {
            tsi_buffer_print(json, "\\u%04x", length ? *at : 0xfffdU);
            continue;
        }
        tsi_buffer_append(json, at, (size_t)length);
        at += length - 1;
    }
}

static void print_material(const model *work, size_t index, tsi_buffer *json)
{
    const ts_quad *sample = &work->materials.items[index].sample;
    float colour[4] = {[3] = (float)(sample->colour >> 24) / 255};
    tsi_linear_colour(sample->colour, colour);
    for (int channel = 0; channel < 3; channel++)
        colour[channel] = fminf(colour[channel], 1);

    tsi_buffer_print(json, "{\"name\":\"");
    print_escaped(json,
                  ts_block_name(work->registry, ts_state_block(work->registry, sample->state)));
    if (sample->paint)
        tsi_buffer_print(json, " paint %u", sample->paint);
    tsi_buffer_print(json, "\",\"pbrMetallicRoughness\":{");
    print_numbers(json, "baseColorFactor", colour, 4);
    tsi_buffer_print(json, ",\"metallicFactor\":0,%s}",
                     tsi_colour_is_opaque(sample->colour)
                         ? "\"roughnessFactor\":0.9}"
                         : "\"roughnessFactor\":0.15},\"alphaMode\":\"BLEND\"");
}

static void print_primitive(const model *work, size_t index, tsi_buffer *json)
{
    (void)work;
    tsi_buffer_print(
        json, "{\"attributes\":{\"POSITION\":%zu,\"NORMAL\":%zu},\"indices\":%zu,\"material\":%zu}",
        3 * index, 3 * index + 1, 3 * index + 2, index);
}

static void print_accessors(const model *work, size_t index, tsi_buffer *json)
{
    static const char vectors[] =
        "{\"bufferView\":0,\"byteOffset\":%zu,\"count\":%zu,\"componentType\":5126,"
        "\"type\":\"VEC3\"%s";
    const material *each = &work->materials.items[index];
    tsi_buffer_print(json, vectors, each->first * QUAD_BYTES, each->count * 4, ",");
    print_numbers(json, "min", each->min, 3);
    tsi_buffer_print(json, ",");
    print_numbers(json, "max", each->max, 3);
    tsi_buffer_print(json, "},");
    tsi_buffer_print(json, vectors, each->first * QUAD_BYTES + 12, each->count * 4, "},");
    tsi_buffer_print(json,
                     "{\"bufferView\":1,\"count\":%zu,\"componentType\":5125,\"type\":\"SCALAR\"}",
                     each->count * 6);
}

static void print_list(const model *work, const char *key,
                       void (*print)(const model *, size_t, tsi_buffer *), tsi_buffer *json)
{
    tsi_buffer_print(json, "\"%s\":[", key);
    for (size_t i = 0; i < work->materials.count; i++) {
        print(work, i, json);
        tsi_buffer_print(json, "%c", i + 1 < work->materials.count ? ',' : ']');
    }
}

static void print_document(const model *work, ts_cell origin, tsi_buffer *json)
{
    tsi_buffer_print(json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"trueshape %s\"},",
                     ts_version());
    tsi_buffer_print(json, "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],");
    if (work->quads->count == 0) {
        tsi_buffer_print(json, "\"nodes\":[{\"name\":\"blocks\"}]}"); /* glTF has no empty mesh */
        return;
    }
    tsi_buffer_print(json,
                     "\"nodes\":[{\"name\":\"blocks\",\"mesh\":0,\"translation\":[%d,%d,%d]}],"
                     "\"meshes\":[{\"name\":\"blocks\",",
                     (int)origin.x, (int)origin.y, (int)(work->flips_z ? -origin.z : origin.z));
    print_list(work, "primitives", print_primitive, json);
    tsi_buffer_print(json, "}],");
    print_list(work, "materials", print_material, json);
    tsi_buffer_print(json, ",");
    print_list(work, "accessors", print_accessors, json);
    size_t vertices = work->quads->count * QUAD_BYTES, indices = work->largest * QUAD_INDEX_BYTES;
    tsi_buffer_print(json,
                     ",\"bufferViews\":["
                     "{\"buffer\":0,\"byteLength\":%zu,\"byteStride\":%d,\"target\":34962},"
                     "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"target\":34963}],"
                     "\"buffers\":[{\"byteLength\":%zu}]}",
                     vertices, VERTEX_BYTES, vertices, indices, vertices + indices);
}

static uint8_t *put_u32(uint8_t *at, uint32_t value)
{
    for (int byte = 0; byte < 4; byte++)
        at[byte] = (uint8_t)(value >> 8 * byte);
    return at + 4;
}

/* The corners run anticlockwise when seen from the front. */
static void put_quad(uint8_t *at, const ts_quad *quad)
{
    int axis = tsi_face_axis((ts_face)quad->face);
    bool high = quad->face & 1;
    int u = (axis + (high ? 1 : 2)) % 3, v = (axis + (high ? 2 : 1)) % 3;
    for (int corner = 0; corner < 4; corner++) {
        float vertex[6] = {0};
        vertex[axis] = quad->min[axis];
        vertex[u] = corner == 1 || corner == 2 ? quad->max[u] : quad->min[u];
        vertex[v] = corner >= 2 ? quad->max[v] : quad->min[v];
        vertex[3 + axis] = high ? 1 : -1;
        uint32_t bits[6];
        memcpy(bits, vertex, sizeof bits);
        for (int i = 0; i < 6; i++)
            at = put_u32(at, bits[i]);
    }
}

static void put_geometry(model *work, uint8_t *at)
{
    static const uint32_t corners[6] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < work->quads->count; i++) {
        material *owner = &work->materials.items[work->material_of[i]];
        ts_quad quad = quad_at(work, i);
        put_quad(at + (owner->first + owner->written++) * QUAD_BYTES, &quad);
    }
    at += work->quads->count * QUAD_BYTES;
    for (size_t i = 0; i < work->largest * 6; i++)
        at = put_u32(at, (uint32_t)(i / 6 * 4) + corners[i % 6]);
}

static ts_status write_model(model *work, ts_cell origin, tsi_buffer *file, ts_error *error)
{
    enum { HEADERS = 20, CHUNK_HEADER = 8 };
    TSI_TRY(sort_into_materials(work, error));
    tsi_buffer_append(file, "glTF\2\0\0\0sizesizeJSON", HEADERS);
    print_document(work, origin, file);
    tsi_buffer_append(file, "   ", -file->size % 4);
    size_t json_size = file->size - HEADERS;

    uint64_t binary_size =
        (uint64_t)work->quads->count * QUAD_BYTES + (uint64_t)work->largest * QUAD_INDEX_BYTES;
    if (file->size + CHUNK_HEADER + binary_size > UINT32_MAX)
        return tsi_fail(error, TS_ERR_LIMIT, "%zu faces are past the 4 GiB that a GLB file holds",
                        work->quads->count);
    if (binary_size > 0) {
        tsi_buffer_append_le(file, binary_size, 4);
        tsi_buffer_append(file, "BIN", 4);
        uint8_t *binary = tsi_buffer_extend(file, (size_t)binary_size);
        if (binary)
            put_geometry(work, binary);
    }
    TSI_TRY(tsi_buffer_status(file, error));
    put_u32(put_u32(file->bytes + 8, (uint32_t)file->size), (uint32_t)json_size);
    return TS_OK;
}

ts_status tsi_write_glb(const ts_registry *registry, const tsi_quads *quads, ts_cell origin,
                        tsi_buffer *file, ts_error *error)
{
    model work = {.context = file->context,
                  .registry = registry,
                  .quads = quads,
                  .flips_z = tsi_is_left_handed(registry),
                  .index.keys.context = file->context};
    ts_status status = write_model(&work, origin, file, error);
    tsi_map_free(&work.index);
    TSI_ARRAY_FREE(work.context, &work.materials);
    tsi_free(work.context, work.material_of);
    return status;
}

/* Types that every part of trueshape shares.
 *
 * These rules hold for every call unless it says otherwise:
 * - Lengths are in blocks, +x is east and +y is up. Strings are UTF-8 and end in NUL.
 * - A call that can fail returns a ts_status and describes the failure in its last argument,
 *   which may be NULL. On failure it hands over nothing that needs freeing.
 * - Arguments are borrowed for the length of the call. A returned const pointer belongs to the
 *   handle it came from and lasts as long as that handle. A new handle is the caller's to destroy.
 * - Any number of threads may use a handle through a const pointer at once. A call that takes a
 *   non-const handle needs it to itself. Every destroy call accepts NULL.
 * - An options struct begins with its own size, so that fields can be appended. A field left at
 *   zero takes its default, and a NULL options pointer takes every default.
 * - Leave fields called `reserved`, and flag bits that have no name, at zero. They may gain a use.
 * - Enumerations may gain values, so structs hold them as plain integers. */
#ifndef TRUESHAPE_BASE_H
#define TRUESHAPE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TS_VERSION_MAJOR 1
#define TS_VERSION_MINOR 0
#define TS_VERSION_PATCH 0

#if defined(_WIN32) && defined(TS_BUILDING_SHARED)
#define TS_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TS_API __attribute__((visibility("default")))
#else
#define TS_API
#endif

#ifdef __cplusplus
#define TS_BEGIN_DECLS extern "C" {
#define TS_END_DECLS }
#else
#define TS_BEGIN_DECLS
#define TS_END_DECLS
#endif

TS_BEGIN_DECLS

typedef enum ts_status {
    TS_OK = 0,
    TS_ERR_ARGUMENT = 1,    /* the caller passed a value that makes no sense, such as NaN */
    TS_ERR_MEMORY = 2,      /* the allocator returned NULL */
    TS_ERR_LIMIT = 3,       /* past a stated limit */
    TS_ERR_FORMAT = 4,      /* a file is cut, damaged or not of its format */
    TS_ERR_UNSUPPORTED = 5, /* well formed, but beyond this build or these codecs */
    TS_ERR_NOT_FOUND = 6,   /* no such block, property, version or file */
    TS_ERR_REFUSED = 7,     /* an edit conflicts, or a write would replace a file */
    TS_ERR_IO = 8           /* the operating system reported a failure */
} ts_status;

/* Written only on failure. The message names the file, the place and the cause. */
typedef struct ts_error {
    uint32_t status; /* a ts_status */
    char message[508];
} ts_error;

/* Cells and points lie within this distance of the origin on every axis. */
#define TS_COORDINATE_LIMIT 1000000000

/* Cell (x, y, z) spans x to x + 1, and so on. */
typedef struct ts_cell {
    int32_t x, y, z;
} ts_cell;

/* The cells from min to max, both included. Empty if min exceeds max on any axis. */
typedef struct ts_area {
    ts_cell min, max;
} ts_area;

typedef struct ts_box {
    double min[3], max[3];
} ts_box;

/* Named as in Minecraft. face ^ 1 is the opposite face. */
typedef enum ts_face {
    TS_FACE_DOWN = 0,  /* -y */
    TS_FACE_UP = 1,    /* +y */
    TS_FACE_NORTH = 2, /* -z */
    TS_FACE_SOUTH = 3, /* +z */
    TS_FACE_WEST = 4,  /* -x */
    TS_FACE_EAST = 5   /* +x */
} ts_face;
#define TS_FACE_COUNT 6

typedef enum ts_layer {
    TS_LAYER_SELECTION = 0, /* what the crosshair hits and the outline follows */
    TS_LAYER_COLLISION = 1  /* what stops bodies and projectiles */
} ts_layer;
#define TS_LAYER_COUNT 2

typedef enum ts_accuracy {
    TS_ACCURACY_EXACT = 0,
    TS_ACCURACY_ESTIMATED = 1,
    TS_ACCURACY_UNKNOWN = 2 /* nothing is known, so it counts as a full cube */
} ts_accuracy;

typedef enum ts_mirror {
    TS_MIRROR_NONE = 0,
    TS_MIRROR_X = 1, /* swaps east and west */
    TS_MIRROR_Z = 2  /* swaps north and south */
} ts_mirror;

/* A block with a value for each of its properties, numbered by its registry. */
typedef uint32_t ts_state;

typedef enum ts_entity_flag {
    TS_ENTITY_SNEAKING = 1,
    TS_ENTITY_WALKS_ON_SNOW = 2, /* wears leather boots */
    TS_ENTITY_HOLDS_SCAFFOLDING = 4,
    TS_ENTITY_HOLDS_LIGHT = 8
} ts_entity_flag;

/* What blocks such as scaffolding and powder snow ask about whoever meets them. */
typedef struct ts_entity {
    double feet_y;
    double fall_distance;
    uint32_t flags; /* ts_entity_flag bits */
    uint32_t reserved;
} ts_entity;

/* A file in memory. The name appears in messages. */
typedef struct ts_file {
    const char *name;
    const uint8_t *bytes;
    size_t size;
} ts_file;

/* The library's version, such as "1.0.0". Static storage, as for the names below. */
TS_API const char *ts_version(void);

/* Lower-case names: "not_found", "west", "collision", "estimated". NULL for other values. */
TS_API const char *ts_status_name(ts_status status);
TS_API const char *ts_face_name(ts_face face);
TS_API const char *ts_layer_name(ts_layer layer);
TS_API const char *ts_accuracy_name(ts_accuracy accuracy);

/* The cell that touches this face of `cell`. */
TS_API ts_cell ts_cell_beside(ts_cell cell, ts_face face);

TS_END_DECLS
#endif

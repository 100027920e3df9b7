/* The embedded copy of minecraft-data, which tools/generate-tables writes. It holds the source's
 * faults too: table_mends.c corrects them as a table is loaded. */
#ifndef TSI_BLOCKS_TABLES_H
#define TSI_BLOCKS_TABLES_H

#include "blocks/registry.h"

/* Consecutive items of another array. */
typedef struct tsi_table_span {
    uint16_t first, count;
} tsi_table_span;

typedef struct tsi_table_layout {
    uint32_t first_row_number; /* in tsi_table_numbers */
    uint16_t row_count;        /* 0 if every combination is a state */
    uint16_t first_property, property_count;
} tsi_table_layout;

/* A block, for a series of tables in which it is the same. */
typedef struct tsi_table_record {
    uint32_t name;               /* for tsi_table_string */
    uint32_t first_shape_number; /* in tsi_table_numbers */
    uint16_t shape_count;
    uint16_t layout;
    uint16_t default_row;
    int16_t legacy_id;
    uint16_t first_table, last_table;
} tsi_table_record;

/* A key of dataPaths.json that has shapes. */
typedef struct tsi_version {
    const char *name;     /* as ts_registry_open takes it */
    const char *release;  /* the same, or for a snapshot the release whose blocks it borrows */
    uint32_t table;       /* versions that share their files share a number */
    uint16_t block_count; /* in an embedded table, */
    uint16_t shape_end;   /* whose shapes are all numbered below this */
} tsi_version;

typedef struct tsi_java_release {
    const char *name;
    int32_t data_version; /* 0 before 1.9 */
} tsi_java_release;

/* The 1.13 state of an id and metadata, whole and in pieces. Equal texts have equal offsets, and
 * so have equal lists of keys or values. */
typedef struct tsi_legacy_state {
    uint32_t text; /* for tsi_table_string */
    uint32_t name; /* the same, with the namespace */
    uint16_t key;  /* id * 16 + metadata */
    uint16_t fact_count;
    uint16_t first_key, first_value; /* in tsi_table_legacy_words; 0 if there are none */
} tsi_legacy_state;

enum { TSI_TEXT_PAGE_SIZE = 4000 };

extern const char tsi_table_text[][TSI_TEXT_PAGE_SIZE];
extern const ts_box tsi_table_boxes[];
extern const tsi_table_span tsi_table_shapes[]; /* in tsi_table_boxes */
extern const tsi_property tsi_table_properties[];
extern const uint16_t tsi_table_numbers[];
extern const tsi_table_layout tsi_table_layouts[];
extern const tsi_table_record tsi_table_records[];
extern const uint32_t tsi_table_legacy_words[]; /* for tsi_table_string */
/* These three ascend; Java's versions come before Bedrock's. */
extern const tsi_version tsi_table_versions[];
extern const tsi_java_release tsi_table_releases[];
extern const tsi_legacy_state tsi_table_legacy_states[];
extern const size_t tsi_table_record_count, tsi_table_version_count, tsi_table_release_count,
    tsi_table_legacy_state_count;

static inline const char *tsi_table_string(uint32_t offset)
{
    return &tsi_table_text[offset / TSI_TEXT_PAGE_SIZE][offset % TSI_TEXT_PAGE_SIZE];
}

/* A version's blocks in the order of their states: the first if `previous` is NULL, and NULL after
 * the last. */
static inline const tsi_table_record *tsi_next_record(const tsi_version *version,
                                                      const tsi_table_record *previous)
{
    const tsi_table_record *record = previous ? previous + 1 : tsi_table_records;
    for (; record < tsi_table_records + tsi_table_record_count; record++)
        if (record->first_table <= version->table && version->table <= record->last_table)
            return record;
    return NULL;
}

#endif

/* Loading a dimension's chunks into a build, and dropping them again. */
#ifndef TSI_FORMATS_ANVIL_PAGER_H
#define TSI_FORMATS_ANVIL_PAGER_H

#include "formats/anvil/chunk.h"
#include "formats/anvil/regions.h"

/* Chunks that inflate past this many bytes are read one at a time, by the calling thread. */
enum { TSI_LARGE_CHUNK = 4 << 20 };
/* The bytes that a chunk takes once it is loaded. */
enum { TSI_USUAL_CHUNK = 1 << 17 };

/* One chunk on its way in. Any thread can take it as far as `blocks`. */
typedef struct tsi_chunk_job {
    tsi_chunk_place place;
    tsi_chunk_buffers buffers;
    tsi_chunk_parts parts;
    tsi_chunk_blocks blocks;
    ts_status status;
    ts_error error;
} tsi_chunk_job;

typedef struct tsi_loaded_chunk {
    tsi_chunk_place place;
    int32_t low, high; /* the sections that it set */
} tsi_loaded_chunk;

/* What the chunks read so far were like. */
typedef struct tsi_chunk_census {
    size_t read, damaged, unfinished, only_entities, misplaced;
    tsi_chunk_era newest_era;
    int32_t newest_version;
    uint32_t highest_id;
    ts_error first_damage;
    tsi_lookup_tally tally; /* not yet warned of */
    bool warned[TSI_LENIENCY_COUNT];
    bool warned_of_none;
} tsi_chunk_census;

typedef struct tsi_pager {
    tsi_regions regions;
    ts_build *build;
    ts_area area;      /* cells outside it are left out */
    int32_t low, high; /* the sections that a chunk has in this version, air included */
    uint64_t memory;
    uint32_t threads;
    ts_progress_fn *progress;
    void *progress_user;
    TSI_ARRAY(tsi_chunk_place) wanted;
    TSI_ARRAY(tsi_loaded_chunk) loaded; /* the oldest first; kept chunks leave the list */
    ts_context job_context;             /* the build's, but refusing large chunks */
    tsi_chunk_job *jobs;
    size_t job_count;
    ts_area chunks;       /* around all that are present */
    bool keeps_all;       /* so an edit, such as a turn, may have put blocks anywhere */
    bool ran_out_of_room; /* in the last load */
    tsi_chunk_census census;
} tsi_pager;

extern const tsi_pager_type tsi_anvil_pager;

/* Every height of a rectangle of chunks. */
static inline ts_area tsi_chunk_cells(ts_cell first, ts_cell last)
{
    return (ts_area){{first.x * 16, -TS_COORDINATE_LIMIT, first.z * 16},
                     {last.x * 16 + 15, TS_COORDINATE_LIMIT, last.z * 16 + 15}};
}

static inline ts_area tsi_chunks_over(ts_area cells, int32_t margin)
{
    return (ts_area){{(cells.min.x - margin) >> 4, 0, (cells.min.z - margin) >> 4},
                     {(cells.max.x + margin) >> 4, 0, (cells.max.z + margin) >> 4}};
}

/* `flags` are tsi_load_flag bits. Only a load that `reports` shows its own progress. */
ts_status tsi_pager_load(tsi_pager *pager, ts_area cells, uint32_t flags, bool reports,
                         ts_error *error);
ts_status tsi_pager_scan(void *opaque, ts_area area, uint32_t flags, ts_tile_fn *visit, void *user,
                         ts_error *error);
void tsi_pager_report(const tsi_pager *pager, uint64_t done, uint64_t total);
void tsi_pager_warn_of_names(tsi_pager *pager);

/* Says why a "file" or a "world" whose chunks have all been read has no blocks. */
void tsi_pager_explain_emptiness(tsi_pager *pager, const char *what);

void tsi_job_run(const tsi_pager *pager, tsi_chunk_job *job);
/* Puts a job's chunk into the build, or reports it as damaged. `flags` are tsi_load_flag bits. */
ts_status tsi_job_finish(tsi_pager *pager, tsi_chunk_job *job, uint32_t flags, ts_error *error);
void tsi_job_free(tsi_chunk_job *job);

#endif

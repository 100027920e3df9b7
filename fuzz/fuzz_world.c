/* A bundle of a world's files, read as a folder if it has a level.dat and else as a lone region.
 * A region's padding would soak up most mutations, so each part called "chunk" becomes the next
 * chunk of region/r.0.0.mca, and each called "entities" the next of entities/r.0.0.mca. */
#include "support/fuzz.h"

enum { SECTOR = 4096, HEADER = 2 * SECTOR, CHUNK_HEAD = 5, UNCOMPRESSED = 3 };

static void put_big_endian(uint8_t *at, size_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (24 - 8 * i));
}

static size_t sectors_for(const ts_file *chunk)
{
    return (chunk->size + CHUNK_HEAD + SECTOR - 1) / SECTOR;
}

/* Replaces the parts called `kind` with one region file. */
static void gather_region(bundle *parts, const char *kind, const char *path)
{
    bundle chunks = {0}, rest = {0};
    size_t size = HEADER;
    for (const ts_file *file = parts->files; file < parts->files + parts->count; file++) {
        bundle *list = strcmp(file->name, kind) == 0 ? &chunks : &rest;
        list->files[list->count++] = *file;
        size += list == &chunks ? sectors_for(file) * SECTOR : 0;
    }
    if (chunks.count == 0)
        return;
    uint8_t *region = calloc(size, 1);
    require(region);
    for (size_t slot = 0, at = HEADER; slot < chunks.count; slot++) {
        const ts_file *chunk = &chunks.files[slot];
        put_big_endian(region + 4 * slot, at / SECTOR << 8 | sectors_for(chunk));
        put_big_endian(region + at, chunk->size + 1);
        region[at + 4] = UNCOMPRESSED;
        memcpy(region + at + CHUNK_HEAD, chunk->bytes, chunk->size);
        at += sectors_for(chunk) * SECTOR;
    }
    free_bundle(&chunks);
    rest.files[rest.count++] = (ts_file){strdup(path), region, size};
    *parts = rest;
}

static ts_status read_entry(void *user, size_t entry, uint64_t offset, uint8_t *bytes, size_t count,
                            ts_error *error)
{
    const ts_file *file = &((const bundle *)user)->files[entry];
    require(error && offset <= file->size && count <= file->size - offset);
    memcpy(bytes, file->bytes + offset, count);
    return TS_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    bundle parts = split_input(bytes, size);
    gather_region(&parts, "chunk", "region/r.0.0.mca");
    gather_region(&parts, "entities", "entities/r.0.0.mca");
    ts_folder_entry entries[MOST_PARTS];
    for (size_t i = 0; i < parts.count; i++)
        entries[i] = (ts_folder_entry){parts.files[i].name, parts.files[i].size};
    const ts_folder folder = {sizeof folder, "world", entries, parts.count, &parts, read_entry};
    const ts_build_options options = {sizeof options, .memory = 1 << 16};

    ts_build *build;
    ts_status status =
        find_part(&parts, "level.dat")
            ? ts_build_open_folder(fuzz_context(), &folder, &options, &build, &fuzz_error)
            : ts_build_read(fuzz_context(), parts.files, parts.count, NULL, &build, &fuzz_error);
    if (succeeded(status)) {
        const ts_ray ray = {{-8, 20, 3}, {40, -2, 9}};
        ts_hit hit;
        succeeded(ts_build_cast_ray(build, &ray, NULL, &hit, &fuzz_error));
        exercise_build(build, "out.schem", NULL);
        ts_build_destroy(build);
    }
    free_bundle(&parts);
    return 0;
}

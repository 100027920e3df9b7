/* Prefabs in memory, and our own small game. Every call fails the test on an error. */
#ifndef TESTS_PREFAB_PREFAB_FIXTURE_H
#define TESTS_PREFAB_PREFAB_FIXTURE_H

#include "support/check.h"

#define OWN_GAME "tests/data/7dtd"
#define OWN_HUT OWN_GAME "/Prefabs/POIs/hut.tts"

ts_definitions *load_game(const char *folder, bool with_mods);
/* tests/data/7dtd without its modlet. It lasts as long as the program. */
const ts_definitions *own_definitions(void);
/* Either text may be NULL. */
ts_status read_definitions(const char *blocks, const char *shapes, const char *patch,
                           ts_definitions **definitions);

/* A .tts and those of its companions that exist. */
typedef struct prefab_files {
    ts_file items[4];
    size_t count;
} prefab_files;

prefab_files load_prefab_files(const char *tts_path);
void free_prefab_files(prefab_files files);

/* `definitions` may be NULL. */
ts_status try_read_prefab(const ts_file *files, size_t count, const ts_definitions *definitions,
                          ts_build **build);
ts_build *read_prefab(const ts_file *files, size_t count, const ts_definitions *definitions);
ts_build *open_prefab(const char *tts_path, const ts_definitions *definitions);
ts_build *new_prefab(const ts_definitions *definitions);
/* Version 0 is the build's own. */
ts_files *write_prefab(ts_build *build, uint32_t version);
/* Writes the build, destroys it, and reads what was written. */
ts_build *save_and_reopen(ts_build *build, uint32_t version, const ts_definitions *definitions);

/* NULL if no name ends so. */
const ts_file *file_ending(const ts_file *files, size_t count, const char *suffix);
void assert_same_bytes(const ts_file *actual, const ts_file *expected);
/* Writing the build gives exactly these files. */
void assert_writes(ts_build *build, const ts_file *files, size_t count);

ts_state state_of(ts_build *build, const char *name, uint32_t rotation);
void assert_block(ts_build *build, ts_cell cell, const char *name, uint32_t rotation);
void assert_cell(ts_cell actual, ts_cell expected);
void assert_warns(const ts_warnings *warnings, const char *fragment);

#endif

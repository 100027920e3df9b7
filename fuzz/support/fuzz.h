/* What the fuzz targets share. A broken promise aborts, which libFuzzer reports as a finding. */
#ifndef FUZZ_SUPPORT_FUZZ_H
#define FUZZ_SUPPORT_FUZZ_H

#include "trueshape/trueshape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* The last argument of any call. */
extern ts_error fuzz_error;

_Noreturn void report_broken(const char *promise, const char *file, int line);
#define require(promise) ((promise) ? (void)0 : report_broken(#promise, __FILE__, __LINE__))

/* Whether a call succeeded. It may fail for anything but memory, if it says why. */
bool succeeded(ts_status status);

/* A native context with small limits, which keep each run short. */
const ts_context *fuzz_context(void);

enum { MOST_PARTS = 8 };

/* An input cut into files. Each starts with the bytes "\n== NAME\n", and the first may leave out
 * the first newline. Each has a block of its own, so that reading past its end is caught. */
typedef struct bundle {
    ts_file files[MOST_PARTS];
    size_t count;
} bundle;

bundle split_input(const uint8_t *bytes, size_t size);
void free_bundle(bundle *parts);
/* NULL if no file's name ends so. */
const ts_file *find_part(const bundle *parts, const char *ending);

/* Reads every byte of each warning. */
void exercise_warnings(const ts_warnings *warnings);
/* Places some of the blocks from `first` on side by side, then queries, meshes and turns them. */
void exercise_blocks(ts_registry *registry, ts_block first);
/* Queries a build. Then writes it as `name`, which must read back with as many blocks. */
void exercise_build(ts_build *build, const char *name, const ts_build_options *options);

#endif

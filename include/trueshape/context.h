/* What the host supplies: memory, codecs, threads and limits. base.h has the common rules. */
#ifndef TRUESHAPE_CONTEXT_H
#define TRUESHAPE_CONTEXT_H

#include "trueshape/base.h"

TS_BEGIN_DECLS

/* Immutable. It must outlive everything made from it. */
typedef struct ts_context ts_context;
typedef struct ts_tree ts_tree;
typedef struct ts_xml_codec ts_xml_codec;

/* `resize` acts as realloc does, and frees when `size` is 0. Blocks must be aligned as malloc's
 * are. It is called from several threads when a world is read on several. */
typedef struct ts_allocator {
    void *(*resize)(void *user, void *block, size_t size);
    void *user;
} ts_allocator;

typedef enum ts_wrapper { TS_WRAPPER_GZIP = 0, TS_WRAPPER_ZLIB = 1 } ts_wrapper;

/* Turns `input` into at most `capacity` bytes and stores their number in `written`. Returns
 * TS_ERR_LIMIT if they do not fit and TS_ERR_FORMAT for damaged input. */
typedef ts_status ts_compression_fn(void *user, ts_wrapper wrapper, const uint8_t *input,
                                    size_t size, uint8_t *output, size_t capacity, size_t *written);

/* Any member may be NULL: input that needs it then gets TS_ERR_UNSUPPORTED. All must be
 * thread-safe. native.h has a context with every one filled in. */
typedef struct ts_codecs {
    uint32_t size;
    void *user;
    ts_compression_fn *inflate; /* checks the checksum; ignores bytes after the stream */
    ts_compression_fn *deflate;
    /* One raw LZ4 block that expands to exactly `output_size` bytes. */
    ts_status (*expand_lz4)(void *user, const uint8_t *input, size_t size, uint8_t *output,
                            size_t output_size);
    /* Adds one value to `tree` with the calls of tree.h. On TS_ERR_FORMAT it stores the offset
     * of the fault in `fault`. The text has no byte-order mark and need not end in NUL. */
    ts_status (*parse_json)(void *user, const char *text, size_t size, ts_tree *tree,
                            size_t *fault);
    const ts_xml_codec *xml; /* see xml.h; must outlive the context */
} ts_codecs;

typedef void ts_job_fn(void *argument, size_t index);

/* `run` calls job(argument, i) once for each i below `count`, on up to `threads` threads, and
 * returns when all have ended. */
typedef struct ts_runner {
    void (*run)(void *user, uint32_t threads, size_t count, ts_job_fn *job, void *argument);
    void *user;
} ts_runner;

/* Input past a limit is refused with TS_ERR_LIMIT before the memory is taken. */
typedef struct ts_limits {
    uint32_t size;
    uint32_t nesting;        /* depth of NBT, JSON and XML; default 512 */
    uint64_t cells;          /* in one build held in memory; default 2^30. A fill may have 1/4 */
    uint64_t inflated_bytes; /* of one file or chunk; default 2^30 */
} ts_limits;

typedef struct ts_context_options {
    uint32_t size;
    const ts_allocator *allocator; /* default: the C library's */
    const ts_codecs *codecs;       /* default: none */
    const ts_runner *runner;       /* default: the calling thread does everything */
    const ts_limits *limits;
} ts_context_options;

/* Copies the options and the structs they point to. */
TS_API ts_status ts_context_create(const ts_context_options *options, ts_context **context,
                                   ts_error *error);
TS_API void ts_context_destroy(ts_context *context);

/* The limits in force, with the defaults filled in. */
TS_API const ts_limits *ts_context_limits(const ts_context *context);

/* Called during long work, on the thread that started it. `total` is 0 when unknown. */
typedef void ts_progress_fn(void *user, const char *task, uint64_t done, uint64_t total);

/* Files that the library made, such as a saved build with its companions. */
typedef struct ts_files ts_files;

TS_API size_t ts_files_count(const ts_files *files);
/* All the files, as an array of ts_files_count() entries. */
TS_API const ts_file *ts_files_items(const ts_files *files);
TS_API void ts_files_destroy(ts_files *files);

/* Things that were wrong or left out but did not stop the work. */
typedef struct ts_warnings ts_warnings;

TS_API size_t ts_warnings_count(const ts_warnings *warnings);
/* NULL past the end. The text lasts as long as the list's owner. */
TS_API const char *ts_warnings_item(const ts_warnings *warnings, size_t index);

/* What these files could not carry. */
TS_API const ts_warnings *ts_files_warnings(const ts_files *files);

TS_END_DECLS
#endif

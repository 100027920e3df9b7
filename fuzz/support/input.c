#include "fuzz.h"

ts_error fuzz_error;

void report_broken(const char *promise, const char *file, int line)
{
    fprintf(stderr, "%s:%d: not true: %s\nthe last error: %s\n", file, line, promise,
            fuzz_error.message);
    abort();
}

bool succeeded(ts_status status)
{
    if (status == TS_OK)
        return true;
    require(status != TS_ERR_MEMORY);
    require(fuzz_error.status == status && fuzz_error.message[0]);
    return false;
}

const ts_context *fuzz_context(void)
{
    static ts_context *context;
    const ts_limits limits = {sizeof limits, .cells = 1 << 16, .inflated_bytes = 1 << 18};
    const ts_context_options options = {sizeof options, .limits = &limits};
    if (!context)
        require(ts_context_create_native(&options, &context, &fuzz_error) == TS_OK);
    return context;
}

bundle split_input(const uint8_t *bytes, size_t size)
{
    static const char mark[] = "\n== ";
    const size_t mark_length = sizeof mark - 1;
    const uint8_t *end = bytes + size;
    bundle parts = {0};
    if (size < mark_length || memcmp(bytes, mark + 1, mark_length - 1) != 0)
        return parts;
    for (const uint8_t *name = bytes + mark_length - 1; parts.count < MOST_PARTS;) {
        const uint8_t *name_end = memchr(name, '\n', (size_t)(end - name));
        if (!name_end)
            break;
        const uint8_t *start = name_end + 1;
        const uint8_t *next = memmem(start, (size_t)(end - start), mark, mark_length);
        size_t length = (size_t)((next ? next : end) - start);
        uint8_t *copy = malloc(length);
        require(copy);
        parts.files[parts.count++] =
            (ts_file){strndup((const char *)name, (size_t)(name_end - name)),
                      memcpy(copy, start, length), length};
        if (!next)
            break;
        name = next + mark_length;
    }
    return parts;
}

void free_bundle(bundle *parts)
{
    for (size_t i = 0; i < parts->count; i++) {
        free((void *)parts->files[i].name);
        free((void *)parts->files[i].bytes);
    }
}

const ts_file *find_part(const bundle *parts, const char *ending)
{
    for (const ts_file *file = parts->files; file < parts->files + parts->count; file++) {
        size_t length = strlen(file->name);
        if (length >= strlen(ending) && strcmp(file->name + length - strlen(ending), ending) == 0)
            return file;
    }
    return NULL;
}

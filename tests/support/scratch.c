#include "support/scratch.h"

#include <ftw.h>
#include <sys/stat.h>

static char scratch_folder[512];

int make_scratch_folder(void **state)
{
    (void)state;
    const char *parent = getenv("TMPDIR");
    snprintf(scratch_folder, sizeof scratch_folder, "%s/trueshape-XXXXXX",
             parent ? parent : "/tmp");
    return mkdtemp(scratch_folder) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *facts, int type, struct FTW *place)
{
    (void)facts, (void)type, (void)place;
    return remove(path);
}

int remove_scratch_folder(void **state)
{
    (void)state;
    return nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *relative)
{
    static char paths[5][1024];
    static size_t next;
    char *path = paths[next++ % COUNT_OF(paths)];
    snprintf(path, sizeof *paths, "%s/%s", scratch_folder, relative);
    return path;
}

void put_scratch_file(const char *relative, tsi_buffer content)
{
    char path[1024];
    snprintf(path, sizeof path, "%s", scratch_path(relative));
    for (char *slash = path + strlen(scratch_folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    FILE *file = fopen(path, "wb");
    if (!file)
        fail_with("cannot write %s", path);
    size_t written = content.size > 0 ? fwrite(content.bytes, 1, content.size, file) : 0;
    assert_int_equal(fclose(file), 0);
    assert_int_equal(written, content.size);
    tsi_buffer_free(&content);
}

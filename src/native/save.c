/* Saving files so that a failure or an interruption leaves the old ones whole. */
#include "base/options.h"
#include "formats/formats.h"
#include "native/disk.h"
#include "native/listing.h"
#include "trueshape/storage.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SPARE_NAME_TRIES = 1000 };

/* One path that is to be written, or cleared if `file` is NULL. */
typedef struct target {
    const ts_file *file;
    const char *name; /* for messages */
    const char *path; /* with a symbolic link followed */
    bool exists;
    bool is_stream; /* a pipe or a device, which can only be written in place */
    mode_t mode;
    char *temporary, *backup; /* while they exist */
    bool is_changed;
} target;

typedef struct saver {
    tsi_arena text;
    TSI_ARRAY(target) targets;
    bool force;
    unsigned spare_names;
} saver;

static ts_status refuse(const char *name, ts_error *error)
{
    return tsi_fail(error, TS_ERR_REFUSED, "%s: the file exists, and replacing it was not forced",
                    name);
}

static ts_status add_target(saver *save, const char *name, const ts_file *file, ts_error *error)
{
    target added = {file, name, name};
    struct stat facts;
    added.exists = (file ? stat : lstat)(name, &facts) == 0;
    if (!added.exists && !file)
        return TS_OK;
    if (added.exists && S_ISDIR(facts.st_mode))
        return tsi_fail(error, TS_ERR_IO, "%s: cannot write: it is a folder", name);
    if (added.exists) {
        added.mode = facts.st_mode & 0777;
        added.is_stream = S_ISFIFO(facts.st_mode) || S_ISCHR(facts.st_mode);
        if (!save->force && !added.is_stream)
            return refuse(name, error);
    }
    char *resolved = added.exists && file && !added.is_stream ? realpath(name, NULL) : NULL;
    if (resolved)
        added.path = tsi_arena_text(&save->text, resolved, strlen(resolved));
    free(resolved);
    return added.path && TSI_PUSH(save->text.context, &save->targets, added)
               ? TS_OK
               : tsi_fail_memory(error);
}

/* A companion left from an older save would be read as part of the new one. */
static ts_status add_stale_companions(saver *save, const ts_file *files, size_t count,
                                      ts_error *error)
{
    size_t stem;
    const char *suffix;
    for (size_t i = 0; (suffix = tsi_companion_suffix(files->name, i, &stem)); i++) {
        const char *name;
        TSI_TRY(tsi_find_companion(&save->text, files->name, stem, suffix, &name, error));
        if (!name)
            continue;
        bool is_listed = false;
        for (size_t j = 0; j < count; j++)
            is_listed |= strcmp(files[j].name, name) == 0;
        if (!is_listed)
            TSI_TRY(add_target(save, name, NULL, error));
    }
    return TS_OK;
}

/* A name in the target's own folder, since a rename cannot leave its file system. */
static char *spare_name(saver *save, const target *item)
{
    const char *slash = strrchr(item->path, '/');
    size_t folder = slash ? (size_t)(slash - item->path) + 1 : 0;
    size_t size = folder + 64;
    char *name = tsi_arena_alloc(&save->text, size, 1);
    if (name)
        (void)snprintf(name, size, "%.*s.trueshape-%ld-%u.tmp", (int)folder, item->path,
                       (long)getpid(), save->spare_names++);
    else
        errno = ENOMEM;
    return name;
}

/* Creates a file under a name that nothing else has; -1 and errno on failure. */
static int create_spare(saver *save, const target *item, char **name)
{
    for (int tries = 0; tries < SPARE_NAME_TRIES; tries++) {
        char *candidate = spare_name(save, item);
        int descriptor =
            candidate ? open(candidate, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
        if (descriptor >= 0)
            *name = candidate;
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
}

static ts_status fail_writing(const target *item, ts_error *error)
{
    if (errno == ENOMEM)
        return tsi_fail_memory(error);
    return tsi_fail(error, TS_ERR_IO, "%s: cannot write: %s", item->name, strerror(errno));
}

static bool write_all(int descriptor, const ts_file *file)
{
    for (size_t done = 0; done < file->size;) {
        ssize_t written = write(descriptor, file->bytes + done, file->size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

static ts_status write_content(saver *save, target *item, ts_error *error)
{
    int descriptor = item->is_stream ? open(item->path, O_WRONLY | O_CLOEXEC)
                                     : create_spare(save, item, &item->temporary);
    if (descriptor < 0)
        return fail_writing(item, error);
    /* Some file systems have no modes, and some cannot flush. */
    if (item->exists && !item->is_stream)
        (void)fchmod(descriptor, item->mode);
    bool is_written = write_all(descriptor, item->file) &&
                      (item->is_stream || fsync(descriptor) == 0 || errno == EINVAL);
    ts_status status = is_written ? TS_OK : fail_writing(item, error);
    if (close(descriptor) != 0 && status == TS_OK)
        status = fail_writing(item, error);
    return status;
}

/* A second name for the old file. Without hard links it has to be moved aside instead. */
static ts_status back_up(saver *save, target *item, ts_error *error)
{
    char *name = NULL;
    int descriptor = create_spare(save, item, &name);
    if (descriptor < 0)
        return fail_writing(item, error);
    close(descriptor);
    unlink(name);
    if (link(item->path, name) != 0) {
        if (rename(item->path, name) != 0)
            return fail_writing(item, error);
        item->is_changed = true;
    }
    item->backup = name;
    return TS_OK;
}

static ts_status put_in_place(saver *save, target *item, bool is_last, ts_error *error)
{
    if (item->is_stream)
        return TS_OK;
    if (item->exists && !is_last)
        TSI_TRY(back_up(save, item, error));
    if (!item->file) {
        if (unlink(item->path) != 0 && errno != ENOENT)
            return fail_writing(item, error);
    } else if (save->force || link(item->temporary, item->path) != 0) {
        /* Unlike a rename, the link refuses a file that has appeared meanwhile. */
        if (!save->force && errno == EEXIST)
            return refuse(item->name, error);
        if (rename(item->temporary, item->path) != 0)
            return fail_writing(item, error);
        item->temporary = NULL;
    }
    item->is_changed = true;
    return TS_OK;
}

static void clean_up(const target *item, bool take_back)
{
    bool restores = take_back && item->is_changed;
    /* If even this rename fails, the old content stays under the backup's name. */
    if (restores && item->backup)
        (void)rename(item->backup, item->path);
    else if (restores)
        unlink(item->path);
    else if (item->backup)
        unlink(item->backup);
    if (item->temporary)
        unlink(item->temporary);
}

static ts_status save_all(saver *save, const ts_file *files, size_t count, ts_error *error)
{
    for (size_t i = 0; i < count; i++) {
        if (!files[i].name || !files[i].name[0])
            return tsi_fail(error, TS_ERR_ARGUMENT, "file %zu has no name", i);
        TSI_TRY(add_target(save, files[i].name, &files[i], error));
    }
    if (count > 0)
        TSI_TRY(add_stale_companions(save, files, count, error));
    target *targets = save->targets.items;
    for (size_t i = 0; i < save->targets.count; i++) {
        if (targets[i].file)
            TSI_TRY(write_content(save, &targets[i], error));
    }
    for (size_t i = 0; i < save->targets.count; i++)
        TSI_TRY(put_in_place(save, &targets[i], i + 1 == save->targets.count, error));
    return TS_OK;
}

ts_status ts_files_save(const ts_context *context, const ts_file *files, size_t count,
                        const ts_save_options *options, ts_error *error)
{
    ts_save_options filled;
    TSI_TRY(TSI_READ_OPTIONS(&filled, options, error));
    saver save = {.text.context = context, .force = filled.force};
    ts_status status = save_all(&save, files, count, error);
    for (size_t i = 0; i < save.targets.count; i++)
        clean_up(&save.targets.items[i], status != TS_OK);
    TSI_ARRAY_FREE(context, &save.targets);
    tsi_arena_free(&save.text);
    return status;
}

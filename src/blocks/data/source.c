/* Finding a version's files in a minecraft-data folder, by way of its dataPaths.json. */
#include "trueshape/data_source.h"

#include "base/options.h"
#include "blocks/data/reader.h"
#include "blocks/packs.h"

#include <stdio.h>
#include <string.h>

enum { PATH_SIZE = 256 };

typedef enum file_kind { PATHS, SHAPES, BLOCKS, STATES, KIND_COUNT } file_kind;

static const char *const kind_names[KIND_COUNT] = {"dataPaths", "blockCollisionShapes", "blocks",
                                                   "blockStates"};

typedef struct data_folder {
    const ts_context *context;
    ts_data_source source;
    tsi_data_file files[KIND_COUNT];
    TSI_ARRAY(tsi_version) versions;
    TSI_ARRAY(const tsi_node *) version_paths; /* for each of `versions` */
} data_folder;

static void free_folder(data_folder *folder)
{
    for (int kind = 0; kind < KIND_COUNT; kind++)
        if (folder->files[kind].tree.root)
            tsi_tree_free(&folder->files[kind].tree);
    TSI_ARRAY_FREE(folder->context, &folder->versions);
    TSI_ARRAY_FREE(folder->context, &folder->version_paths);
}

static ts_status parse(data_folder *folder, file_kind kind, ts_file file, ts_error *error)
{
    tsi_data_file *parsed = &folder->files[kind];
    ts_tree tree;
    file.name = file.name ? file.name : kind_names[kind];
    TSI_TRY(tsi_tree_parse(folder->context, &file, &tree, error));
    parsed->tree = tree;
    parsed->name = tsi_arena_text(&parsed->tree.arena, file.name, strlen(file.name));
    return parsed->name ? TS_OK : tsi_fail_memory(error);
}

/* `subfolder` is NULL for a file at the top. */
static ts_status load(data_folder *folder, file_kind kind, const char *subfolder, ts_error *error)
{
    char path[PATH_SIZE];
    int length = snprintf(path, sizeof path, "%s%s%s.json", subfolder ? subfolder : "",
                          subfolder ? "/" : "", kind_names[kind]);
    if (length >= PATH_SIZE || path[0] == '/' || strstr(path, "..") || strpbrk(path, "\\:"))
        return tsi_fail(error, TS_ERR_FORMAT, "%s: \"%.100s\" is not a path inside the folder",
                        folder->files[PATHS].name, path);
    ts_file file = {.name = path};
    ts_error cause = {0};
    ts_status status = folder->source.read(folder->source.user, path, &file, &cause);
    if (status != TS_OK)
        return cause.message[0] ? tsi_fail(error, status, "%s", cause.message)
                                : tsi_fail(error, status, "%s: cannot be read", path);
    status = parse(folder, kind, file, error);
    if (folder->source.release)
        folder->source.release(folder->source.user, &file);
    return status;
}

static const char *prefixed(tsi_arena *arena, const char *prefix, const char *name)
{
    size_t size = strlen(prefix) + strlen(name) + 1;
    char *text = tsi_arena_alloc(arena, size, 1);
    if (text)
        (void)snprintf(text, size, "%s%s", prefix, name);
    return text;
}

/* A snapshot counts as the release whose blocks it borrows, or with its own, as the newest. */
static const char *release_of(tsi_arena *arena, const char *prefix, const char *name,
                              const char *blocks)
{
    ts_game game;
    if (tsi_parse_game(name, &game))
        return name;
    const char *slash = strrchr(blocks, '/');
    const char *borrowed = prefixed(arena, prefix, slash ? slash + 1 : blocks);
    if (!borrowed || tsi_parse_game(borrowed, &game))
        return borrowed;
    return prefix[0] ? tsi_table_versions[tsi_table_version_count - 1].name
                     : tsi_table_releases[tsi_table_release_count - 1].name;
}

static ts_status list_versions(data_folder *folder, const char *edition, const char *prefix,
                               ts_error *error)
{
    ts_tree *paths = &folder->files[PATHS].tree;
    const tsi_node *list = tsi_node_member(paths->root, edition);
    if (!tsi_data_is(list, TSI_NODE_OBJECT))
        return TS_OK;
    TSI_FOR_CHILDREN (entry, list) {
        const char *blocks = tsi_data_string(entry, kind_names[BLOCKS]);
        if (!blocks || !tsi_data_string(entry, kind_names[SHAPES]))
            continue;
        tsi_version version = {.name = prefixed(&paths->arena, prefix, entry->key)};
        version.release =
            version.name ? release_of(&paths->arena, prefix, version.name, blocks) : NULL;
        if (!version.release || !TSI_PUSH(folder->context, &folder->versions, version) ||
            !TSI_PUSH(folder->context, &folder->version_paths, entry))
            return tsi_fail_memory(error);
    }
    return TS_OK;
}

static ts_status read_files(const data_folder *folder, ts_registry *registry, ts_error *error)
{
    const tsi_data_file *files = folder->files;
    tsi_data_reader reader;
    ts_status status = tsi_data_reader_start(&reader, registry, &files[SHAPES], error);
    if (status == TS_OK && files[STATES].tree.root)
        status = tsi_data_read_bedrock(&reader, &files[BLOCKS], &files[STATES], error);
    else if (status == TS_OK && files[BLOCKS].tree.root)
        status = tsi_data_read_blocks(&reader, &files[BLOCKS], error);
    else if (status == TS_OK)
        status = tsi_data_read_bare(&reader, error);
    if (status == TS_OK)
        status = tsi_loader_end(&reader.loader, error);
    tsi_data_reader_free(&reader);
    return status;
}

static ts_status open_files(const data_folder *folder, const tsi_version_choice *choice,
                            ts_registry **registry, ts_error *error)
{
    ts_registry *opened;
    TSI_TRY(tsi_registry_create_for(folder->context, choice, &opened, error));
    ts_status status = read_files(folder, opened, error);
    /* A bad box is the file's fault, not the caller's. */
    if (status == TS_ERR_ARGUMENT) {
        status = TS_ERR_FORMAT;
        if (error)
            error->status = status;
    }
    TSI_TRY(tsi_registry_finish(opened, status, &opened, error));
    status = tsi_packs_doubt_new_blocks(opened, error);
    if (status == TS_OK)
        *registry = opened;
    else
        ts_registry_destroy(opened);
    return status;
}

static const tsi_version_choice bare_choice = {.game = {"custom", TS_EDITION_CUSTOM, 0}};

static ts_status open_version(data_folder *folder, const char *game, ts_registry **registry,
                              ts_error *error)
{
    TSI_TRY(list_versions(folder, "pc", "", error));
    TSI_TRY(list_versions(folder, "bedrock", TSI_BEDROCK_PREFIX, error));
    const char *index = folder->files[PATHS].name;
    if (folder->versions.count == 0)
        return tsi_fail(error, TS_ERR_FORMAT,
                        "%s: no version has both \"blocks\" and \"blockCollisionShapes\"", index);
    tsi_version_choice choice;
    const tsi_version *versions = folder->versions.items;
    size_t count = folder->versions.count;
    const char *last = versions[count - 1].name;
    ts_status status = tsi_choose_version(versions, count, game, &choice, NULL);
    /* A folder may hold only Bedrock, or only a snapshot. */
    if (status != TS_OK && !game)
        status = tsi_choose_version(versions, count, last, &choice, NULL);
    if (status != TS_OK)
        return tsi_fail(error, TS_ERR_NOT_FOUND,
                        "%s: no shapes for %.100s; the last version listed is %.100s", index,
                        game ? game : last, last);
    if (!choice.version)
        return ts_registry_open(folder->context, game, registry, error);

    const tsi_node *paths = folder->version_paths.items[choice.version - versions];
    for (file_kind kind = SHAPES; kind < KIND_COUNT; kind++) {
        const char *subfolder = tsi_data_string(paths, kind_names[kind]);
        if (subfolder && (kind != STATES || choice.game.edition == TS_EDITION_BEDROCK))
            TSI_TRY(load(folder, kind, subfolder, error));
    }
    return open_files(folder, &choice, registry, error);
}

static ts_status open_folder(data_folder *folder, const char *game, ts_registry **registry,
                             ts_error *error)
{
    ts_error no_index;
    ts_status status = load(folder, PATHS, NULL, &no_index);
    if (status == TS_OK)
        return open_version(folder, game, registry, error);

    ts_error no_shapes;
    ts_status bare =
        status == TS_ERR_NOT_FOUND ? load(folder, SHAPES, NULL, &no_shapes) : TS_ERR_NOT_FOUND;
    if (bare == TS_ERR_NOT_FOUND)
        return tsi_fail(error, status, "%s", no_index.message);
    if (bare != TS_OK)
        return tsi_fail(error, bare, "%s", no_shapes.message);
    TSI_TRY(open_files(folder, &bare_choice, registry, error));
    if (game && strcmp(game, bare_choice.game.name) != 0)
        tsi_warn(&(*registry)->warnings,
                 "%s is of no version, so the game is \"custom\" and not \"%s\"",
                 folder->files[SHAPES].name, game);
    return TS_OK;
}

ts_status ts_registry_open_data(const ts_context *context, const ts_data_source *source,
                                const char *game, ts_registry **registry, ts_error *error)
{
    if (!context || !source || !registry)
        return tsi_fail(error, TS_ERR_ARGUMENT, "the context, the source or the result is NULL");
    data_folder folder = {.context = context};
    TSI_TRY(TSI_READ_OPTIONS(&folder.source, source, error));
    if (!folder.source.read)
        return tsi_fail(error, TS_ERR_ARGUMENT, "the source has no read function");
    ts_status status = open_folder(&folder, game, registry, error);
    free_folder(&folder);
    return status;
}

ts_status ts_registry_open_shapes(const ts_context *context, const ts_file *file,
                                  ts_registry **registry, ts_error *error)
{
    if (!context || !file || !registry)
        return tsi_fail(error, TS_ERR_ARGUMENT, "the context, the file or the result is NULL");
    data_folder folder = {.context = context};
    ts_status status = parse(&folder, SHAPES, *file, error);
    if (status == TS_OK)
        status = open_files(&folder, &bare_choice, registry, error);
    free_folder(&folder);
    return status;
}

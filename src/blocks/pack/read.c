/* A pack's file: its games, its list of rules, and the place of a mistake. */
#include "blocks/pack/reader.h"
#include "blocks/versions.h"

#include <stdio.h>

#define SHARED_KEYS                                                                                \
    "colour, selection, collision, accuracy, combine, shift, neighbours, entities, footprint, "    \
    "rotations, tags, movement"

/* In the order of ts_edition. */
#define EDITIONS "java, beta, beta-retroapi, bedrock, 7dtd, custom"

static ts_status read_release(tsi_pack_reader *reader, const tsi_node *node, uint32_t *release)
{
    const char *name;
    TSI_TRY(tsi_read_string(reader, node, &name));
    ts_game game;
    if (!tsi_parse_game(name, &game) || game.release == 0)
        return tsi_read_fail(reader, node, "\"%.100s\" is not a release such as \"1.16.2\"", name);
    *release = game.release;
    return TS_OK;
}

static ts_status read_editions(tsi_pack_reader *reader, const tsi_node *node, uint32_t *editions)
{
    const char *text;
    TSI_TRY(tsi_read_string(reader, node, &text));
    *editions = 0;
    do {
        tsi_slice name = {text, strcspn(text, "|")};
        int edition = tsi_word_position(EDITIONS, name);
        if (edition < 0)
            return tsi_read_fail(reader, node, "\"%.*s\" is not one of " EDITIONS,
                                 TSI_SLICE_ARGS(name));
        *editions |= 1U << edition;
        text += name.length;
    } while (*text++ == '|');
    return TS_OK;
}

static ts_status read_game(tsi_pack_reader *reader, const tsi_node *node, bool *fits)
{
    TSI_TRY(tsi_read_object(reader, node, "edition, from, before"));
    const tsi_node *edition = tsi_node_member(node, "edition");
    const tsi_node *from = tsi_node_member(node, "from");
    const tsi_node *before = tsi_node_member(node, "before");
    if (!edition)
        return tsi_read_fail(reader, node, "\"edition\" is missing");
    uint32_t editions, first = 0, end = UINT32_MAX;
    TSI_TRY(read_editions(reader, edition, &editions));
    if (from)
        TSI_TRY(read_release(reader, from, &first));
    if (before)
        TSI_TRY(read_release(reader, before, &end));
    const ts_game *game = &reader->pack->registry->game;
    *fits |= (editions >> game->edition & 1) && game->release >= first && game->release < end;
    return TS_OK;
}

static ts_status read_games(tsi_pack_reader *reader, const tsi_node *owner, bool *fits)
{
    const tsi_node *games = tsi_node_member(owner, "games");
    *fits = !games;
    if (!games)
        return TS_OK;
    if (games->type != TSI_NODE_ARRAY)
        return read_game(reader, games, fits);
    TSI_FOR_CHILDREN (game, games)
        TSI_TRY(read_game(reader, game, fits));
    return TS_OK;
}

static ts_status start_rule(tsi_pack_reader *reader, const tsi_node *node, tsi_rule_kind kind)
{
    reader->place = node;
    if (kind == TSI_RULE_BLOCK)
        return ts_pack_add_block(reader->pack, node->key, reader->error);
    if (kind == TSI_RULE_TEMPLATE)
        return ts_pack_add_template(reader->pack, node->key, reader->error);
    const tsi_node *match = tsi_node_member(node, "match");
    if (!match)
        return tsi_read_fail(reader, node, "\"match\" is missing");
    const char *selector;
    TSI_TRY(tsi_read_selector(reader, match, &selector));
    return ts_pack_add_family(reader->pack, selector, reader->error);
}

static ts_status read_rules(tsi_pack_reader *reader, const tsi_node *list, tsi_rule_kind kind)
{
    static const char *const keys[] = {
        [TSI_RULE_BLOCK] = "properties, " SHARED_KEYS ", use, games",
        [TSI_RULE_FAMILY] = "match, " SHARED_KEYS ", use, games",
        [TSI_RULE_TEMPLATE] = SHARED_KEYS ", games",
    };
    if (!list)
        return TS_OK;
    TSI_TRY(kind == TSI_RULE_FAMILY ? tsi_read_type(reader, list, TSI_NODE_ARRAY)
                                    : tsi_read_object(reader, list, NULL));
    TSI_FOR_CHILDREN (node, list) {
        bool fits;
        TSI_TRY(tsi_read_object(reader, node, keys[kind]));
        TSI_TRY(read_games(reader, node, &fits));
        /* A user's mistake is reported whichever game is open. */
        if (!fits && reader->pack->is_embedded)
            continue;
        TSI_TRY(start_rule(reader, node, kind));
        reader->pack->open->is_for_another_game = !fits || reader->is_for_another_game;
        TSI_TRY(tsi_read_rule(reader, node));
    }
    return TS_OK;
}

static ts_status read_heading(tsi_pack_reader *reader, const tsi_node *root)
{
    TSI_TRY(tsi_read_type(reader, root, TSI_NODE_OBJECT));
    const tsi_node *format = tsi_node_member(root, "format");
    if (!format)
        return tsi_read_fail(reader, root, "\"format\" is missing; a pack has \"format\": 1");
    int32_t number;
    TSI_TRY(tsi_read_integer(reader, format, &number));
    if (number < 1)
        return tsi_read_fail(reader, format, "there is no format %d; the first is 1", (int)number);
    if (number > 1) {
        reader->place = NULL;
        return tsi_fail(reader->error, TS_ERR_UNSUPPORTED,
                        "a pack of format %d needs a newer trueshape; %s reads format 1",
                        (int)number, ts_version());
    }
    TSI_TRY(tsi_read_object(reader, root,
                            "format, games, unit, defaults, templates, families, blocks, $schema"));
    const tsi_node *unit = tsi_node_member(root, "unit");
    if (unit)
        TSI_TRY(tsi_read_number(reader, unit, &reader->unit));
    if (reader->unit <= 0)
        return tsi_read_fail(reader, unit, "the unit must be above 0");
    bool fits;
    TSI_TRY(read_games(reader, root, &fits));
    reader->is_for_another_game = !fits;
    return TS_OK;
}

static ts_status read_file(tsi_pack_reader *reader, const tsi_node *root)
{
    ts_pack *pack = reader->pack;
    TSI_TRY(read_heading(reader, root));
    if (reader->is_for_another_game && pack->is_embedded)
        return TS_OK;
    const tsi_node *defaults = tsi_node_member(root, "defaults");
    if (defaults) {
        TSI_TRY(tsi_read_object(reader, defaults, SHARED_KEYS));
        TSI_TRY(ts_pack_add_template(pack, "", reader->error));
        pack->defaults = pack->open;
        TSI_TRY(tsi_read_rule(reader, defaults));
    }
    TSI_TRY(read_rules(reader, tsi_node_member(root, "templates"), TSI_RULE_TEMPLATE));
    TSI_TRY(read_rules(reader, tsi_node_member(root, "families"), TSI_RULE_FAMILY));
    TSI_TRY(read_rules(reader, tsi_node_member(root, "blocks"), TSI_RULE_BLOCK));
    if (reader->is_for_another_game)
        tsi_warn(&pack->registry->warnings, "%s: the pack is not for %s, so it changed nothing",
                 pack->name, pack->registry->game.name);
    return TS_OK;
}

/* Whether the node is a member of a list at the top that has this key. */
static bool is_member_of(const tsi_node *node, const char *key)
{
    const tsi_node *list = node->parent;
    return list && list->parent && !list->parent->parent && list->key &&
           tsi_same_word(list->key, key);
}

/* Puts a path such as `block "demo:rail": selection[1].boxes` in front of the message. */
static void locate_node(const tsi_node *node, ts_error *error)
{
    enum { PATH_LIMIT = 200 };
    char path[PATH_LIMIT] = "", inner[PATH_LIMIT];
    const char *kind = NULL;
    for (; node && node->parent; node = node->parent) {
        kind = !node->key                        ? NULL
               : is_member_of(node, "blocks")    ? "block"
               : is_member_of(node, "templates") ? "template"
                                                 : NULL;
        if (kind)
            break;
        size_t index = 0;
        for (const tsi_node *other = node->parent->first; other != node; other = other->next)
            index++;
        memcpy(inner, path, sizeof inner);
        const char *dot = inner[0] == '[' || inner[0] == '\0' ? "" : ".";
        if (node->key)
            (void)snprintf(path, sizeof path, "%.60s%s%.130s", node->key, dot, inner);
        else
            (void)snprintf(path, sizeof path, "[%zu]%s%.130s", index, dot, inner);
    }
    if (path[0] != '\0')
        tsi_error_locate(error, "%s", path);
    if (kind)
        tsi_error_locate(error, "%s \"%.100s\"", kind, node->key);
}

ts_status tsi_pack_read(ts_registry *registry, const char *name, const tsi_node *root,
                        bool is_embedded, ts_error *error)
{
    tsi_pack_reader reader = {.error = error, .unit = 1, .scratch.context = registry->context};
    TSI_TRY(ts_pack_begin(registry, name, &reader.pack, error));
    reader.pack->is_embedded = is_embedded;
    reader.pack->is_from_file = true;
    ts_status status = read_file(&reader, root);
    tsi_arena_free(&reader.scratch);
    if (status == TS_OK) {
        status = ts_pack_commit(reader.pack, error);
    } else {
        locate_node(reader.place, error);
        tsi_error_locate(error, "%s", reader.pack->name);
        ts_pack_discard(reader.pack);
    }
    /* What would be a bad argument in a program is a mistake in a file. */
    if (status == TS_ERR_ARGUMENT || status == TS_ERR_NOT_FOUND)
        status = TS_ERR_FORMAT;
    if (status != TS_OK && error)
        error->status = status;
    return status;
}

ts_status ts_registry_load_pack(ts_registry *registry, const ts_file *file, ts_error *error)
{
    if (!registry || !file || (!file->bytes && file->size > 0))
        return tsi_fail(error, TS_ERR_ARGUMENT, "loading a pack needs a registry and a file");
    ts_tree tree;
    TSI_TRY(tsi_tree_parse(registry->context, file, &tree, error));
    ts_status status = tsi_pack_read(registry, file->name, tree.root, false, error);
    tsi_tree_free(&tree);
    return status;
}

#include "blocks/pack/embedded.h"

#include "blocks/pack/reader.h"

extern const tsi_embedded_pack tsi_pack_java_selection, tsi_pack_java_legacy, tsi_pack_beta;
extern const tsi_embedded_pack tsi_pack_bedrock, tsi_pack_7dtd, tsi_pack_colours, tsi_pack_movement;

/* In the order in which they apply. */
static const tsi_embedded_pack *const packs[] = {
    &tsi_pack_java_selection, &tsi_pack_java_legacy, &tsi_pack_beta,     &tsi_pack_bedrock,
    &tsi_pack_7dtd,           &tsi_pack_colours,     &tsi_pack_movement,
};

/* Ends the text at its tab, and moves past that. */
static const char *take_text(char **next)
{
    char *text = *next;
    *next = strchr(text, '\t');
    *(*next)++ = '\0';
    return text;
}

static tsi_node_type type_of(char token)
{
    return token == '#'    ? TSI_NODE_NUMBER
           : token == '\'' ? TSI_NODE_STRING
           : token == '['  ? TSI_NODE_ARRAY
           : token == '{'  ? TSI_NODE_OBJECT
                           : TSI_NODE_BOOL;
}

static ts_status add_token(ts_tree *tree, char **next, const double **numbers)
{
    if (**next == ';') {
        ++*next;
        return ts_tree_close(tree);
    }
    const char *key = tree->open && tree->open->type == TSI_NODE_OBJECT ? take_text(next) : NULL;
    char token = *(*next)++;
    tsi_node *node = tsi_tree_append(tree, key, type_of(token));
    if (!node)
        return TS_ERR_MEMORY;
    if (token == '#')
        node->number = *(*numbers)++;
    else if (token == '\'')
        node->string = take_text(next);
    else if (token == 't')
        node->truth = true;
    return TS_OK;
}

static ts_status build_tree(const tsi_embedded_pack *pack, ts_tree *tree)
{
    const double *numbers = pack->numbers;
    for (const char *const *line = pack->lines; *line; line++) {
        char *next = tsi_arena_text(&tree->arena, *line, strlen(*line));
        if (!next)
            return TS_ERR_MEMORY;
        while (*next != '\0')
            TSI_TRY(add_token(tree, &next, &numbers));
    }
    return TS_OK;
}

static ts_status apply(ts_registry *registry, const tsi_embedded_pack *pack, ts_error *error)
{
    ts_tree tree = {.arena.context = registry->context};
    ts_status status = build_tree(pack, &tree) == TS_OK
                           ? tsi_pack_read(registry, pack->name, tree.root, true, error)
                           : tsi_fail_memory(error);
    tsi_tree_free(&tree);
    return status;
}

ts_status tsi_packs_apply_embedded(ts_registry *registry, ts_error *error)
{
    for (size_t i = 0; i < TSI_COUNT_OF(packs); i++)
        if (packs[i]->editions >> registry->game.edition & 1)
            TSI_TRY(apply(registry, packs[i], error));
    const tsi_pack_state *state = registry->pack_state;
    return state ? tsi_rules_apply(registry, state->rules.first, 0, false, error) : TS_OK;
}

/* blocks and games: what there is to choose from. */
#include "commands/commands.h"
#include "output/answers.h"
#include "output/console.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_colour(json_writer *json, const char *key, uint32_t colour)
{
    char text[8];
    snprintf(text, sizeof text, "#%06x", (unsigned)(colour & 0xffffff));
    json_string(json, key, colour ? text : NULL);
}

static void write_definition(json_writer *json, const ts_definition *definition,
                             bool with_properties)
{
    const uint32_t *size = definition->multi_block;
    json_break_line(json);
    json_open(json, NULL, '{');
    json_string(json, "name", definition->name);
    if (definition->id >= 0)
        json_number(json, "id", definition->id);
    json_string(json, "shape", definition->shape);
    json_string(json, "model", definition->model);
    json_string(json, "material", definition->material);
    json_string(json, "texture", definition->texture);
    write_colour(json, "colour", definition->colour);
    write_colour(json, "map_colour", definition->map_colour);
    json_comma_list(json, "categories", definition->categories);
    json_numbers(json, "multi_block", (double[]){size[0], size[1], size[2]}, 3);
    json_open(json, "rotations", '[');
    for (uint32_t rotation = 0; rotation < TS_ROTATION_COUNT; rotation++)
        if (definition->allowed_rotations >> rotation & 1)
            json_number(json, NULL, rotation);
    json_close(json, ']');
    json_bool(json, "is_variant", definition->is_variant);
    if (with_properties) {
        json_open(json, "properties", '{');
        for (size_t i = 0; i < ts_definition_property_count(definition); i++)
            json_string(json, ts_definition_property_name(definition, i),
                        ts_definition_property_value(definition, i));
        json_close(json, '}');
    }
    json_close(json, '}');
}

static void print_definition(const ts_definition *definition, bool with_properties)
{
    const uint32_t *size = definition->multi_block;
    print_line("%-44s %-12s %ux%ux%u  %s", definition->name, definition->shape, (unsigned)size[0],
               (unsigned)size[1], (unsigned)size[2], definition->material);
    for (size_t i = 0; with_properties && i < ts_definition_property_count(definition); i++)
        print_line("  %s = %s", ts_definition_property_name(definition, i),
                   ts_definition_property_value(definition, i));
}

static char *join_words(const arguments *line)
{
    size_t size = 1, length = 0;
    for (size_t i = 0; i < line->word_count; i++)
        size += strlen(line->words[i]) + 1;
    char *text = allocate(size, 1);
    for (size_t i = 0; i < line->word_count; i++)
        length += (size_t)snprintf(text + length, size - length, "%s ", line->words[i]);
    return text;
}

/* With no `json` these two print for a person. They return how many blocks they listed. */

static size_t list_definitions(const workspace *work, json_writer *json)
{
    bool with_properties = has_flag(work->line, FLAG_PROPERTIES);
    size_t capacity = ts_definitions_count(work->definitions);
    uint32_t *found = allocate(capacity, sizeof *found);
    char *words = join_words(work->line);
    size_t count = ts_definitions_search(work->definitions, words,
                                         work->line->values[FLAG_CATEGORY], found, capacity);
    for (size_t i = 0; i < count; i++) {
        const ts_definition *definition = ts_definitions_item(work->definitions, found[i]);
        if (json)
            write_definition(json, definition, with_properties);
        else
            print_definition(definition, with_properties);
    }
    free(words);
    free(found);
    return count;
}

static bool holds_word(const char *name, const char *word, size_t length)
{
    for (; *name; name++) {
        size_t same = 0;
        while (same < length &&
               tolower((unsigned char)name[same]) == tolower((unsigned char)word[same]))
            same++;
        if (same == length)
            return true;
    }
    return false;
}

static bool holds_words(const char *name, const char *words)
{
    while (*(words += strspn(words, " "))) {
        size_t length = strcspn(words, " ");
        if (!holds_word(name, words, length))
            return false;
        words += length;
    }
    return true;
}

static void write_registry_block(json_writer *json, const ts_registry *registry, ts_block block)
{
    json_break_line(json);
    json_open(json, NULL, '{');
    json_string(json, "name", ts_block_name(registry, block));
    write_block(json, registry, ts_block_default_state(registry, block));
    json_number(json, "states", ts_block_state_count(registry, block));
    json_open(json, "properties", '{');
    for (uint32_t property = 0; property < ts_block_property_count(registry, block); property++) {
        json_open(json, ts_block_property_name(registry, block, property), '[');
        for (uint32_t value = 0; value < ts_block_value_count(registry, block, property); value++)
            json_string(json, NULL, ts_block_value_name(registry, block, property, value));
        json_close(json, ']');
    }
    json_close(json, '}');
    json_close(json, '}');
}

static size_t list_registry(const workspace *work, json_writer *json)
{
    const ts_registry *registry = work->registry;
    char *words = join_words(work->line);
    size_t count = 0;
    for (ts_block block = 0; block < ts_registry_block_count(registry); block++) {
        if (ts_block_is_unknown(registry, block) ||
            !holds_words(ts_block_name(registry, block), words))
            continue;
        count++;
        if (json) {
            write_registry_block(json, registry, block);
        } else {
            char *text = describe_state(registry, ts_block_default_state(registry, block));
            print_line("%s", text);
            free(text);
        }
    }
    free(words);
    return count;
}

static ts_status run_blocks(workspace *work, ts_error *error)
{
    bool has_folder = has_flag(work->line, FLAG_GAME_DIR);
    if (has_flag(work->line, FLAG_CATEGORY) && !has_folder)
        return fail(error, BAD_USAGE, "--category needs --game-dir");
    TRY(has_folder ? load_definitions(work, error) : open_build(work, NULL, error));

    size_t (*list)(const workspace *, json_writer *) =
        has_folder ? list_definitions : list_registry;
    if (has_flag(work->line, FLAG_JSON)) {
        json_writer json = {0};
        json_open(&json, NULL, '[');
        list(work, &json);
        json_close(&json, ']');
        json_finish(&json);
    } else if (list(work, NULL) == 0) {
        report("no block matches");
    }
    return TS_OK;
}

static ts_status run_games(workspace *work, ts_error *error)
{
    (void)error;
    if (!has_flag(work->line, FLAG_JSON)) {
        for (size_t i = 0; ts_known_game(i); i++)
            print_line("%s", ts_known_game(i));
        return TS_OK;
    }
    json_writer json = {0};
    json_open(&json, NULL, '[');
    for (size_t i = 0; ts_known_game(i); i++)
        json_string(&json, NULL, ts_known_game(i));
    json_close(&json, ']');
    json_finish(&json);
    return TS_OK;
}

const command blocks_command = {
    .name = "blocks",
    .usage = "[WORD...]",
    .summary = "List or search a game's blocks",
    .details = "A block is listed if every word is in its name, in any case. With --game-dir the\n"
               "words may also be in its shape, model, material or categories.\n\n"
               "  trueshape blocks copper stairs --game 1.21.4\n"
               "  trueshape blocks chest --game-dir '7 Days To Die' --json\n",
    .most_words = SIZE_MAX,
    .flags = GAME_FLAGS | WITH(JSON) | WITH(CATEGORY) | WITH(PROPERTIES),
    .run = run_blocks,
};

const command games_command = {
    .name = "games",
    .usage = "",
    .summary = "List the versions that --game knows",
    .details = "A Java or Bedrock version that is not listed takes the nearest tables that fit.\n\n"
               "  trueshape games\n",
    .flags = WITH(JSON),
    .run = run_games,
};

#include "blocks/versions.h"

#include "blocks/lookup.h"

#include <string.h>

enum {
    FIRST_YEAR = 26, /* releases have been numbered by year since 26.1 */
    YEARS_AHEAD = 3, /* past the newest table; a later number is taken for a mistake */
    JAVA_MAJOR = 10000,
    JAVA_MINOR = 100,
    BEDROCK_MAJOR = 1000000,
    BEDROCK_MINOR = 1000,
    BEDROCK_UPDATE = 10 /* 1.21.60, 1.21.61 and 1.21.62 are one update and its fixes */
};

static const ts_game beta_games[] = {
    {"b1.7.3", TS_EDITION_BETA, 703},
    {"b1.7.3-retroapi", TS_EDITION_BETA_RETROAPI, 703},
};
static const ts_game other_games[] = {
    {"7dtd", TS_EDITION_7DTD, 0},
    {"custom", TS_EDITION_CUSTOM, 0},
};

/* Beta's blocks are the first of this version's. */
static const char beta_table[] = "1.8";

static bool find_game(const ts_game *games, size_t count, const char *name, ts_game *game)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(games[i].name, name) == 0) {
            *game = games[i];
            return true;
        }
    return false;
}

/* Two or three numbers with dots between them, each below `limit`. */
static bool parse_numbers(const char *text, uint32_t limit, uint32_t numbers[3])
{
    for (int i = 0; i < 3; i++) {
        const char *start = text;
        while (*text >= '0' && *text <= '9' && numbers[i] < limit)
            numbers[i] = numbers[i] * 10 + (uint32_t)(*text++ - '0');
        if (text == start || numbers[i] >= limit)
            return false;
        if (*text != '.')
            return *text == '\0' && i > 0;
        text++;
    }
    return false;
}

bool tsi_parse_game(const char *name, ts_game *game)
{
    const size_t prefix_length = strlen(TSI_BEDROCK_PREFIX);
    uint32_t numbers[3] = {0};
    if (parse_numbers(name, JAVA_MINOR, numbers)) {
        *game = (ts_game){name, TS_EDITION_JAVA,
                          numbers[0] * JAVA_MAJOR + numbers[1] * JAVA_MINOR + numbers[2]};
        return true;
    }
    if (strncmp(name, TSI_BEDROCK_PREFIX, prefix_length) == 0 &&
        parse_numbers(name + prefix_length, BEDROCK_MINOR, numbers)) {
        /* The game shows 1.26.10 to players as 26.10. */
        uint32_t release =
            numbers[0] >= FIRST_YEAR
                ? BEDROCK_MAJOR + numbers[0] * BEDROCK_MINOR + numbers[1]
                : numbers[0] * BEDROCK_MAJOR + numbers[1] * BEDROCK_MINOR + numbers[2];
        *game = (ts_game){name, TS_EDITION_BEDROCK, release};
        return true;
    }
    return find_game(beta_games, TSI_COUNT_OF(beta_games), name, game) ||
           find_game(other_games, TSI_COUNT_OF(other_games), name, game);
}

/* Releases of one family differ by little more than fixes. */
static uint32_t family_of(uint32_t edition, uint32_t release)
{
    return release / (edition == TS_EDITION_BEDROCK ? BEDROCK_UPDATE : JAVA_MINOR);
}

/* Whether a game that is newer than its table has a number that the game could really have. */
static bool could_follow(ts_game game, uint32_t table_release)
{
    if (game.edition == TS_EDITION_BEDROCK)
        return game.release / BEDROCK_MINOR <= table_release / BEDROCK_MINOR + YEARS_AHEAD;
    uint32_t year = game.release / JAVA_MAJOR;
    uint32_t table_year = table_release / JAVA_MAJOR;
    return year >= FIRST_YEAR &&
           year <= (table_year > FIRST_YEAR ? table_year : FIRST_YEAR) + YEARS_AHEAD;
}

/* The first table at or after the game in its own family, else the last before it. New blocks
 * come with a release such as 1.21.2, and the fix that follows it has the table. */
static tsi_version_choice nearest_version(const tsi_version *versions, size_t count, ts_game game)
{
    tsi_version_choice before = {.game = game, .is_past_tables = true};
    tsi_version_choice after = {.game = game, .table_release = UINT32_MAX};
    for (const tsi_version *version = versions; version < versions + count; version++) {
        ts_game other;
        if (!tsi_parse_game(version->name, &other) || other.edition != game.edition)
            continue;
        bool is_after = other.release >= game.release;
        tsi_version_choice *side = is_after ? &after : &before;
        before.is_past_tables &= !is_after;
        if (is_after ? other.release < side->table_release : other.release > side->table_release) {
            side->version = version;
            side->table_release = other.release;
        }
    }
    uint32_t family = family_of(game.edition, game.release);
    if (family_of(game.edition, after.table_release) == family)
        return after;
    before.is_past_tables &= family_of(game.edition, before.table_release) != family;
    return before;
}

static bool choose_newest(const tsi_version *versions, size_t count, uint32_t edition,
                          tsi_version_choice *choice)
{
    *choice = nearest_version(versions, count, (ts_game){NULL, edition, UINT32_MAX / 2});
    choice->is_past_tables = false;
    return choice->version && tsi_parse_game(choice->version->name, &choice->game);
}

static bool choose_by_key(const tsi_version *versions, size_t count, const char *name,
                          tsi_version_choice *choice)
{
    for (const tsi_version *version = versions; version < versions + count; version++) {
        ts_game game;
        if (strcmp(version->name, name) == 0 && tsi_parse_game(version->release, &game)) {
            game.name = name;
            *choice = (tsi_version_choice){game, version, game.release, false};
            return true;
        }
    }
    return false;
}

static bool choose(const tsi_version *versions, size_t count, const char *name,
                   tsi_version_choice *choice)
{
    if (!name || strcmp(name, "bedrock") == 0)
        return choose_newest(versions, count, name ? TS_EDITION_BEDROCK : TS_EDITION_JAVA, choice);
    if (choose_by_key(versions, count, name, choice))
        return true;
    ts_game game;
    if (!tsi_parse_game(name, &game))
        return false;
    switch (game.edition) {
    case TS_EDITION_JAVA:
    case TS_EDITION_BEDROCK:
        *choice = nearest_version(versions, count, game);
        return choice->version && (family_of(game.edition, choice->table_release) ==
                                       family_of(game.edition, game.release) ||
                                   could_follow(game, choice->table_release));
    case TS_EDITION_BETA:
    case TS_EDITION_BETA_RETROAPI:
        if (!choose_by_key(versions, count, beta_table, choice))
            return false;
        choice->game = game;
        return true;
    default:
        *choice = (tsi_version_choice){.game = game};
        return true;
    }
}

ts_status tsi_choose_version(const tsi_version *versions, size_t count, const char *name,
                             tsi_version_choice *choice, ts_error *error)
{
    if (choose(versions, count, name, choice))
        return TS_OK;
    if (!name)
        return tsi_fail(error, TS_ERR_NOT_FOUND, "no Java release has shapes");
    return tsi_fail(error, TS_ERR_NOT_FOUND,
                    "unknown game \"%.100s\": give a Java release from 1.7 on (such as 1.21.4), "
                    "b1.7.3, b1.7.3-retroapi, a Bedrock release from bedrock-1.16.201 on, 7dtd or "
                    "custom",
                    name);
}

const char *ts_known_game(size_t index)
{
    if (index < tsi_table_release_count)
        return tsi_table_releases[index].name;
    index -= tsi_table_release_count;
    if (index < TSI_COUNT_OF(beta_games))
        return beta_games[index].name;
    index -= TSI_COUNT_OF(beta_games);
    for (size_t i = 0; i < tsi_table_version_count; i++) {
        const char *name = tsi_table_versions[i].name;
        if (strncmp(name, TSI_BEDROCK_PREFIX, strlen(TSI_BEDROCK_PREFIX)) == 0 && index-- == 0)
            return name;
    }
    return index < TSI_COUNT_OF(other_games) ? other_games[index].name : NULL;
}

const char *tsi_game_for_data_version(int32_t data_version)
{
    size_t i = 0;
    while (i + 1 < tsi_table_release_count && (tsi_table_releases[i].data_version == 0 ||
                                               tsi_table_releases[i].data_version < data_version))
        i++;
    return tsi_table_releases[i].name;
}

int32_t tsi_game_data_version(const ts_game *game)
{
    int32_t data_version = 0;
    for (size_t i = 0; i < tsi_table_release_count && game->edition == TS_EDITION_JAVA; i++) {
        ts_game release;
        if (tsi_parse_game(tsi_table_releases[i].name, &release) &&
            release.release <= game->release)
            data_version = tsi_table_releases[i].data_version;
    }
    return data_version;
}

/* The game's textures are not in its XML, so a block's colour is guessed from its words. */
#include "base/map.h"
#include "base/slice.h"
#include "blocks/definitions/definitions.h"

#define PLAIN_GREY 0xff9a968eU

typedef struct word_colour {
    const char *word; /* in lower case */
    uint32_t colour;
} word_colour;

/* Props are often named after their paint, as in "couchModernCornerBlack". */
static const word_colour paints[] = {
    {"red", 0xffa8392f},    {"orange", 0xffcf7a2a}, {"yellow", 0xffd4b83a}, {"green", 0xff4c7d43},
    {"blue", 0xff3f639c},   {"purple", 0xff70488f}, {"pink", 0xffd48ca6},   {"white", 0xffe4e2dc},
    {"black", 0xff333336},  {"grey", 0xff85878a},   {"gray", 0xff85878a},   {"brown", 0xff7a5536},
    {"silver", 0xffb4b8bd}, {"tan", 0xffbfa37a},
};

/* A word that begins with one of these has its colour. */
static const word_colour stuffs[] = {
    {"glass", 0x66b5dbe8},      {"bulletproof", 0x809cc7cf}, {"water", 0x993f76c4},
    {"wood", 0xffa07848},       {"plywood", 0xffbf9c66},     {"frame", 0xffc2a06c},
    {"furniture", 0xff8a6642},  {"cardboard", 0xffb08f60},   {"pallet", 0xffb08f60},
    {"brick", 0xffa2553f},      {"cobble", 0xff85817a},      {"flagstone", 0xff8e8678},
    {"concrete", 0xffb0aea8},   {"asphalt", 0xff4b4b4e},     {"steel", 0xff6f7b87},
    {"corrugated", 0xff8f8478}, {"metal", 0xff848a90},       {"iron", 0xff7b7672},
    {"brass", 0xffb59a4a},      {"awning", 0xffb5584a},      {"cloth", 0xffb3a590},
    {"curtain", 0xffb3a590},    {"hay", 0xffc9ae55},         {"snow", 0xffe8edf5},
    {"sand", 0xffcdb783},       {"desert", 0xffd9bd85},      {"gravel", 0xff938a80},
    {"rubble", 0xff8a8478},     {"stone", 0xff7d7d7d},       {"rock", 0xff7d7d7d},
    {"boulder", 0xff7d7d7d},    {"bedrock", 0xff4a4a4a},     {"ore", 0xff6e665e},
    {"clay", 0xffa0714f},       {"dirt", 0xff7a5c3e},        {"soil", 0xff6b4f35},
    {"terrain", 0xff6f7d45},    {"forest", 0xff4d7038},      {"grass", 0xff6b9444},
    {"tallgrass", 0xff6b9444},  {"plant", 0xff55883a},       {"leaves", 0xff477533},
    {"tree", 0xff3f6b35},       {"corn", 0xff8fa63f},        {"cactus", 0xff5b8c4c},
    {"trash", 0xff7d7565},      {"garbage", 0xff7d7565},     {"sleeper", 0x99c04a6e},
    {"gore", 0xff80352f},       {"organic", 0xff8c5a4a},
};

static bool is_capital(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

static bool is_small(char letter)
{
    return letter >= 'a' && letter <= 'z';
}

/* Takes the next word off a name such as "terrDestroyedStone" or "wood_weak". */
static bool next_word(tsi_slice *rest, tsi_slice *word)
{
    size_t start = 0;
    while (start < rest->length && !is_capital(rest->text[start]) && !is_small(rest->text[start]))
        start++;
    if (start == rest->length)
        return false;
    size_t end = start + 1;
    while (end < rest->length && is_small(rest->text[end]))
        end++;
    *word = (tsi_slice){rest->text + start, end - start};
    *rest = (tsi_slice){rest->text + end, rest->length - end};
    return true;
}

/* The colour of the first word that has one, or 0. */
static uint32_t find_colour(tsi_slice name, const word_colour *table, size_t count, bool whole)
{
    for (tsi_slice word; next_word(&name, &word);) {
        char initial = tsi_ascii_lower(word.text[0]);
        for (size_t i = 0; i < count; i++)
            if (table[i].word[0] == initial && (whole ? tsi_slice_is(word, table[i].word)
                                                      : tsi_slice_starts_with(word, table[i].word)))
                return table[i].colour;
    }
    return 0;
}

/* Names that say nothing still get different shades, so that an old prefab can be made out. */
static uint32_t plain_colour(tsi_slice name)
{
    static const uint32_t shades[] = {PLAIN_GREY, 0xffb3a48c, 0xff8a929a, 0xffa08672,
                                      0xff8f9880, 0xffc0bab0, 0xff7a7570, 0xffa88f88};
    return shades[tsi_hash(name.text, name.length) % TSI_COUNT_OF(shades)];
}

uint32_t tsi_guess_colour(const char *name, const char *material)
{
    /* After a colon comes the shape, which says nothing about the stuff. */
    tsi_slice stem = {name, strcspn(name, ":")};
    tsi_slice stuff = tsi_slice_of(material[0] == 'M' ? material + 1 : material);
    uint32_t colour = find_colour(stem, paints, TSI_COUNT_OF(paints), true);
    if (colour)
        return colour;
    uint32_t by_name = find_colour(stem, stuffs, TSI_COUNT_OF(stuffs), false);
    uint32_t by_material = find_colour(stuff, stuffs, TSI_COUNT_OF(stuffs), false);
    /* A water heater is not made of water, nor a glasses case of glass. */
    bool is_clear = by_name >> 24 != UINT8_MAX;
    if (by_material && (!by_name || (is_clear && !tsi_slice_starts_with(stem, "sleeper"))))
        return by_material;
    return by_name ? by_name : plain_colour(stem);
}

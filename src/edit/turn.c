/* Minecraft keeps a block's direction in the words of its properties, and 7 Days to Die in a
 * rotation index. */
#include "edit/turn.h"

#include "base/cells.h"
#include "blocks/legacy.h"
#include "blocks/rotation.h"
#include "edit/cover.h"
#include "edit/properties.h"
#include "trueshape/edit.h"

#include <stdio.h>

enum { LONGEST_PHRASE = 64, SIGN_ROTATIONS = 16 };

/* Properties, with room for the words that were rewritten. */
typedef struct turned_properties {
    tsi_properties properties;
    char keys[TSI_PROPERTY_LIMIT][LONGEST_PHRASE], values[TSI_PROPERTY_LIMIT][LONGEST_PHRASE];
} turned_properties;

static ts_face turn_face(ts_face face, tsi_turn turn)
{
    int mirrored_axis = turn.mirror == TS_MIRROR_X ? 0 : 2;
    if (turn.mirror != TS_MIRROR_NONE && tsi_face_axis(face) == mirrored_axis)
        face = tsi_face_opposite(face);
    for (uint32_t i = 0; i < turn.quarter_turns; i++)
        face = tsi_face_clockwise(face);
    return face;
}

static tsi_slice turn_word(tsi_slice word, tsi_turn turn)
{
    ts_face face;
    if (tsi_compass_face(word, &face))
        return tsi_slice_of(ts_face_name(turn_face(face, turn)));
    if (turn.mirror != TS_MIRROR_NONE && tsi_slice_is(word, "left"))
        return tsi_slice_of("right");
    if (turn.mirror != TS_MIRROR_NONE && tsi_slice_is(word, "right"))
        return tsi_slice_of("left");
    return word;
}

/* Rails name their ends in the order north, south, east, west. */
static bool are_out_of_order(tsi_slice first, tsi_slice second)
{
    ts_face a, b;
    if (!tsi_compass_face(first, &a) || !tsi_compass_face(second, &b))
        return false;
    return a >= TS_FACE_WEST && b >= TS_FACE_WEST ? a < b : a > b;
}

/* Turns each word of a phrase such as "ascending_east" or "inner_left". */
static tsi_slice turn_phrase(tsi_slice phrase, tsi_turn turn, char text[LONGEST_PHRASE])
{
    enum { MOST_WORDS = 8 };
    tsi_slice words[MOST_WORDS], rest = phrase;
    size_t count = 0, length = 0;
    bool differs = false;
    for (tsi_slice word; tsi_list_next(&rest, '_', &word); count++) {
        if (count == MOST_WORDS)
            return phrase;
        words[count] = turn_word(word, turn);
        differs |= !tsi_slice_equal(words[count], word);
    }
    /* A word grows by a letter at most. */
    if (!differs || phrase.length + count >= LONGEST_PHRASE)
        return phrase;
    bool swaps = count > 1 && are_out_of_order(words[count - 2], words[count - 1]);
    for (size_t i = 0; i < count; i++) {
        tsi_slice word = words[swaps && i + 2 >= count ? 2 * count - 3 - i : i];
        length += (size_t)snprintf(text + length, LONGEST_PHRASE - length, "%s%.*s", i ? "_" : "",
                                   TSI_SLICE_ARGS(word));
    }
    return (tsi_slice){text, length};
}

/* Bedrock numbers its directions. Each list gives them from 0, by their first letters. */
static const char *numbered_directions(tsi_slice block, tsi_slice key)
{
    if (tsi_slice_is(key, "facing_direction"))
        return "dunswe";
    if (tsi_slice_is(key, "weirdo_direction"))
        return "ewsn";
    if (tsi_slice_is(key, "direction"))
        return tsi_name_is_any(block, "trapdoor") ? "ewsn"
               : tsi_name_is_any(block, "door")   ? "eswn"
                                                  : "swne";
    return "";
}

static int32_t turn_number(tsi_slice block, tsi_slice key, int32_t number, tsi_turn turn)
{
    if (number < 0 || number >= SIGN_ROTATIONS)
        return number;
    if (tsi_name_is_any(key, "rotation ground_sign_direction")) {
        if (turn.mirror != TS_MIRROR_NONE)
            number = (turn.mirror == TS_MIRROR_X ? 0 : SIGN_ROTATIONS / 2) - number;
        return (number + SIGN_ROTATIONS + 4 * (int32_t)turn.quarter_turns) % SIGN_ROTATIONS;
    }
    if (tsi_slice_is(key, "door_hinge_bit"))
        return number ^ (turn.mirror != TS_MIRROR_NONE);
    const char *letters = numbered_directions(block, key);
    for (ts_face face = TS_FACE_NORTH; face < TS_FACE_COUNT; face++)
        if ((size_t)number < strlen(letters) && letters[number] == ts_face_name(face)[0])
            return (int32_t)(strchr(letters, ts_face_name(turn_face(face, turn))[0]) - letters);
    return number;
}

static tsi_slice turn_value(tsi_slice block, tsi_slice key, tsi_slice value, tsi_turn turn,
                            char text[LONGEST_PHRASE])
{
    int32_t number;
    if (tsi_slice_integer(value, &number)) {
        int32_t turned = turn_number(block, key, number, turn);
        snprintf(text, LONGEST_PHRASE, "%d", (int)turned);
        return turned == number ? value : tsi_slice_of(text);
    }
    bool is_x = tsi_slice_is(value, "x");
    if (tsi_name_is_any(key, "axis") && turn.quarter_turns % 2 &&
        (is_x || tsi_slice_is(value, "z")))
        return tsi_slice_of(is_x ? "z" : "x");
    return turn_phrase(value, turn, text);
}

static bool has_key(const tsi_properties *properties, tsi_slice key)
{
    for (size_t i = 0; i < properties->count; i++)
        if (tsi_slice_equal(properties->keys[i], key))
            return true;
    return false;
}

static void turn_properties(const ts_registry *registry, ts_state state, tsi_turn turn,
                            turned_properties *turned)
{
    tsi_properties original, *result = &turned->properties;
    tsi_properties_read(registry, state, &original);
    *result = original;
    for (size_t i = 0; i < original.count; i++) {
        tsi_slice key = turn_phrase(original.keys[i], turn, turned->keys[i]);
        if (has_key(&original, key))
            result->keys[i] = key;
        result->values[i] = turn_value(original.name, original.keys[i], original.values[i], turn,
                                       turned->values[i]);
    }
}

static ts_box flip_box(ts_box box, int axis)
{
    double min = box.min[axis];
    box.min[axis] = 1 - box.max[axis];
    box.max[axis] = 1 - min;
    return box;
}

static ts_box turn_box(ts_box box, tsi_turn turn)
{
    if (turn.mirror != TS_MIRROR_NONE)
        box = flip_box(box, turn.mirror == TS_MIRROR_X ? 0 : 2);
    for (uint32_t i = 0; i < turn.quarter_turns; i++)
        box = flip_box(
            (ts_box){{box.min[2], box.min[1], box.min[0]}, {box.max[2], box.max[1], box.max[0]}},
            0);
    return box;
}

static bool fits_when_turned(const ts_shape *shape, tsi_turn turn, const ts_shape *image)
{
    for (size_t i = 0; i < ts_shape_box_count(shape); i++)
        if (!tsi_shape_covers(image, turn_box(ts_shape_boxes(shape)[i], turn)))
            return false;
    return true;
}

static bool is_true_image(const ts_registry *registry, ts_state state, tsi_turn turn,
                          ts_state image)
{
    /* A mirror followed by turns is a mirror in some other plane, and so undoes itself. */
    tsi_turn back = turn.mirror ? turn : tsi_turn_of(TS_MIRROR_NONE, -(int32_t)turn.quarter_turns);
    for (ts_layer layer = 0; layer < TS_LAYER_COUNT; layer++) {
        const ts_shape *before = ts_state_shape(registry, state, layer);
        const ts_shape *after = ts_state_shape(registry, image, layer);
        if (!fits_when_turned(before, turn, after) || !fits_when_turned(after, back, before))
            return false;
    }
    return true;
}

static ts_state turn_index(const ts_registry *registry, ts_state state, ts_mirror mirror,
                           uint32_t quarter_turns)
{
    uint32_t rotation = ts_state_rotation(registry, state);
    if (mirror != TS_MIRROR_NONE)
        rotation = tsi_rotation_mirrored(rotation, mirror, 0);
    ts_state result;
    rotation = tsi_rotation_turned(rotation, quarter_turns);
    return ts_state_with_rotation(registry, state, rotation, &result) ? result : state;
}

/* As tsi_state_mirror_image, in any game and with turns after it. The shift is not turned. */
static tsi_mirror_image turn_state(const ts_registry *registry, ts_state state, tsi_turn turn)
{
    tsi_mirror_image image = {state, true, .paint_from = {0, 1, 2, 3, 4, 5}};
    const tsi_block *block = tsi_state_entry(registry, state);
    if (!block || block->is_air || (turn.mirror == TS_MIRROR_NONE && turn.quarter_turns == 0))
        return image;
    if (registry->game.edition == TS_EDITION_7DTD) {
        if (turn.mirror != TS_MIRROR_NONE)
            image = tsi_state_mirror_image(registry, state, turn.mirror);
        image.state = turn_index(registry, image.state, TS_MIRROR_NONE, turn.quarter_turns);
        return image;
    }
    if (block->rotation_count > 1) {
        /* Rotation indices count in left-handed axes, where clockwise is the other way round. */
        image.state = turn_index(registry, state, turn.mirror, (4 - turn.quarter_turns) % 4);
    } else {
        turned_properties turned;
        turn_properties(registry, state, turn, &turned);
        image.state = tsi_properties_nearest(registry, state, &turned.properties);
    }
    /* A shape that follows from the neighbours cannot be judged alone. */
    image.is_true = (block->legacy_id >= 0 && tsi_legacy_reads_neighbours(registry, state)) ||
                    is_true_image(registry, state, turn, image.state);
    return image;
}

ts_status tsi_state_turn_adding(ts_registry *registry, ts_state state, tsi_turn turn,
                                tsi_mirror_image *image, ts_error *error)
{
    *image = turn_state(registry, state, turn);
    const tsi_block *block = tsi_state_entry(registry, state);
    if (!block->is_unknown || block->legacy_id >= 0 || block->property_count == 0)
        return TS_OK;

    turned_properties turned;
    turn_properties(registry, state, turn, &turned);
    return tsi_properties_add(registry, &turned.properties, NULL, &image->state, error);
}

bool ts_state_transform(const ts_registry *registry, ts_state state, ts_mirror mirror,
                        int32_t quarter_turns, ts_state *result)
{
    *result = state;
    if (state >= ts_registry_state_count(registry) || (uint32_t)mirror > TS_MIRROR_Z)
        return false;
    tsi_mirror_image image = turn_state(registry, state, tsi_turn_of(mirror, quarter_turns));
    *result = image.state;
    return image.is_true;
}

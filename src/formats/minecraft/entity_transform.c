/* Turning and mirroring entities. */
#include "base/cells.h"
#include "blocks/registry.h"
#include "formats/minecraft/cargo.h"

#include <math.h>

/* Yaw is 0 towards the south and grows clockwise from above. */
static double transform_yaw(const tsi_transform *transform, double yaw)
{
    if (transform->mirror != TS_MIRROR_NONE)
        yaw = (transform->mirror == TS_MIRROR_Z ? 180 : 0) - yaw;
    yaw += 90.0 * (transform->quarter_turns % 4);
    if (transform->mirror != TS_MIRROR_NONE || transform->quarter_turns % 4 != 0)
        yaw -= 360 * floor((yaw + 180) / 360);
    return yaw;
}

/* A heading counts quarter turns of yaw: south, west, north, east. */
static int32_t transform_heading(const tsi_transform *transform, int32_t heading)
{
    return (int32_t)(transform_yaw(transform, 90.0 * (heading & 3)) / 90 + 4) & 3;
}

static int32_t transform_face(const tsi_transform *transform, int32_t face)
{
    static const int32_t faces[4] = {TS_FACE_SOUTH, TS_FACE_WEST, TS_FACE_NORTH, TS_FACE_EAST};
    for (int32_t heading = 0; heading < 4; heading++) {
        if (faces[heading] == face)
            return faces[transform_heading(transform, heading)];
    }
    return face;
}

static void transform_vector(const tsi_transform *transform, double vector[3])
{
    if (transform->mirror != TS_MIRROR_NONE)
        vector[transform->mirror == TS_MIRROR_X ? 0 : 2] *= -1;
    for (uint32_t turn = 0; turn < transform->quarter_turns % 4; turn++) {
        double x = vector[0];
        vector[0] = -vector[2];
        vector[2] = x;
    }
    /* No negative zeros. */
    vector[0] += 0.0;
    vector[2] += 0.0;
}

static bool is_painting(tsi_nbt entity)
{
    return tsi_slice_ends_with(tsi_nbt_text(tsi_nbt_member(entity, "id")), "painting");
}

static void put_transformed(tsi_buffer *out, tsi_nbt entity, const tsi_transform *transform,
                            bool is_legacy)
{
    /* Item frames have had six faces since 1.13, and paintings have always had four headings. */
    bool has_heading = is_legacy || is_painting(entity);
    TSI_NBT_FOR (member, entity) {
        tsi_nbt value = member.item;
        bool is_byte = value.type == TSI_TAG_BYTE;
        int32_t number = tsi_nbt_integer(value, 0);
        double numbers[3];
        if (tsi_nbt_is_named(value, "Rotation") && tsi_nbt_reals(value, numbers, 2)) {
            numbers[0] = transform_yaw(transform, numbers[0]);
            tsi_put_reals(out, TSI_TAG_FLOAT, "Rotation", numbers, 2);
        } else if (tsi_nbt_is_named(value, "Motion") && tsi_nbt_reals(value, numbers, 3)) {
            transform_vector(transform, numbers);
            tsi_put_reals(out, TSI_TAG_DOUBLE, "Motion", numbers, 3);
        } else if (is_byte && tsi_slice_is(value.name, "facing")) {
            tsi_put_integer(out, TSI_TAG_BYTE, value.name.text[0] == 'F' ? "Facing" : "facing",
                            has_heading ? transform_heading(transform, number)
                                        : transform_face(transform, number));
        } else if (is_byte && tsi_nbt_is_named(value, "AttachFace")) {
            tsi_put_integer(out, TSI_TAG_BYTE, "AttachFace", transform_face(transform, number));
        } else if (tsi_nbt_is_named(value, "Passengers") && value.type == TSI_TAG_LIST &&
                   value.bytes[0] == TSI_TAG_COMPOUND) {
            tsi_put_count(out, tsi_put_list(out, "Passengers", TSI_TAG_COMPOUND),
                          tsi_nbt_count(value));
            TSI_NBT_FOR (passenger, value)
                put_transformed(out, passenger.item, transform, is_legacy);
        } else {
            tsi_put_member(out, value);
        }
    }
    tsi_put_end(out);
}

/* A painting of even width has its middle half a cell to one side of its anchor, and always to
 * the same side, so its mirror image hangs from the next cell. */
static int32_t other_side(double middle, int32_t anchor)
{
    double offset = middle - (anchor + 0.5);
    return fabs(fabs(offset) - 0.5) > 0.01 ? anchor : offset > 0 ? anchor + 1 : anchor - 1;
}

void tsi_transform_entity(const ts_build *piece, const tsi_transform *transform,
                          tsi_kept_entity *entity, tsi_buffer *out)
{
    tsi_nbt data = tsi_nbt_compound(entity->data);
    put_transformed(out, data, transform, tsi_game_is_legacy(ts_registry_game(piece->registry)));
    tsi_transform_point(piece, transform, entity->position);
    if (entity->anchor_form == TSI_ANCHOR_NONE)
        return;
    entity->anchor = tsi_transform_cell(piece, transform, entity->anchor);
    if (transform->mirror != TS_MIRROR_NONE && is_painting(data)) {
        entity->anchor.x = other_side(entity->position[0], entity->anchor.x);
        entity->anchor.z = other_side(entity->position[2], entity->anchor.z);
    }
}

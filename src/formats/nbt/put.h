/* Writing big-endian NBT. Each call adds a member of the open compound, or an item of the open
 * list if `name` is NULL. */
#ifndef TSI_FORMATS_NBT_PUT_H
#define TSI_FORMATS_NBT_PUT_H

#include "base/buffer.h"
#include "formats/nbt/nbt.h"

/* The type and the name; the payload is the caller's to append. */
void tsi_put_head(tsi_buffer *out, tsi_tag type, const char *name);
void tsi_put_integer(tsi_buffer *out, tsi_tag type, const char *name, int64_t value);
void tsi_put_text(tsi_buffer *out, const char *name, tsi_slice text);
/* A list of floats or doubles. */
void tsi_put_reals(tsi_buffer *out, tsi_tag type, const char *name, const double *numbers,
                   size_t count);
/* As a list, an array of ints or a compound of x, y and z. */
void tsi_put_cell(tsi_buffer *out, tsi_tag type, const char *name, ts_cell cell);
/* Three members, called `prefix` and then each letter of `axes`. */
void tsi_put_coordinates(tsi_buffer *out, const char *prefix, const char axes[3], ts_cell cell);

static inline void tsi_put_compound(tsi_buffer *out, const char *name)
{
    tsi_put_head(out, TSI_TAG_COMPOUND, name);
}

static inline void tsi_put_end(tsi_buffer *out)
{
    tsi_buffer_append_be(out, TSI_TAG_END, 1);
}

/* These start a list or an array, and return the place of its count for tsi_put_count. */
size_t tsi_put_list(tsi_buffer *out, const char *name, tsi_tag item_type);
size_t tsi_put_array(tsi_buffer *out, tsi_tag type, const char *name);
void tsi_put_count(tsi_buffer *out, size_t place, size_t count);

/* A member of a big-endian compound, as it is. */
void tsi_put_member(tsi_buffer *out, tsi_nbt member);
/* All its members but those named in a list that ends in NULL. */
void tsi_put_members(tsi_buffer *out, tsi_nbt compound, const char *const *left_out);

#endif

#include "base/options.h"

/* No options struct comes near this, so a larger size is a field that was never set. */
enum { LARGEST_OPTIONS = 4096 };

ts_status tsi_read_resized_options(void *copy, size_t size, const void *given, ts_error *error)
{
    const uint8_t *bytes = given;
    size_t given_size = *(const uint32_t *)given;
    if (given_size < sizeof(uint32_t) || given_size > LARGEST_OPTIONS)
        return tsi_fail(error, TS_ERR_ARGUMENT,
                        "an options struct has size %zu: set its size field to its sizeof",
                        given_size);
    for (size_t i = size; i < given_size; i++)
        if (bytes[i])
            return tsi_fail(error, TS_ERR_UNSUPPORTED,
                            "an option is set that needs a newer trueshape than %s", ts_version());
    size_t shared = given_size < size ? given_size : size;
    memcpy((uint8_t *)copy + sizeof(uint32_t), bytes + sizeof(uint32_t), shared - sizeof(uint32_t));
    return TS_OK;
}

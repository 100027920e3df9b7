/* The words for the enumerations of base.h. */
#include "base/array.h"
#include "trueshape/base.h"

#define TEXT_OF(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

const char *ts_version(void)
{
    return VERSION_TEXT(TS_VERSION_MAJOR, TS_VERSION_MINOR, TS_VERSION_PATCH);
}

const char *ts_status_name(ts_status status)
{
    static const char *const names[] = {"ok",          "argument",  "memory",  "limit", "format",
                                        "unsupported", "not_found", "refused", "io"};
    return TSI_NAME_AT(names, status);
}

const char *ts_face_name(ts_face face)
{
    static const char *const names[] = {"down", "up", "north", "south", "west", "east"};
    return TSI_NAME_AT(names, face);
}

const char *ts_layer_name(ts_layer layer)
{
    static const char *const names[] = {"selection", "collision"};
    return TSI_NAME_AT(names, layer);
}

const char *ts_accuracy_name(ts_accuracy accuracy)
{
    static const char *const names[] = {"exact", "estimated", "unknown"};
    return TSI_NAME_AT(names, accuracy);
}

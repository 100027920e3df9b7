#include "base/options.h"
#include "native/codecs.h"
#include "trueshape/native.h"

ts_status ts_context_create_native(const ts_context_options *options, ts_context **context,
                                   ts_error *error)
{
    const ts_codecs codecs = {
        .size = sizeof codecs,
        .inflate = tsi_native_inflate,
        .deflate = tsi_native_deflate,
        .expand_lz4 = tsi_native_expand_lz4,
        .parse_json = tsi_native_parse_json,
        .xml = &tsi_native_xml,
    };
    const ts_runner runner = {.run = tsi_native_run};
    ts_context_options filled;
    *context = NULL;
    TSI_TRY(TSI_READ_OPTIONS(&filled, options, error));
    if (!filled.codecs)
        filled.codecs = &codecs;
    if (!filled.runner)
        filled.runner = &runner;
    return ts_context_create(&filled, context, error);
}

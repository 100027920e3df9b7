/* Modlets: files of XPath operations that patch one of the game's XML files. */
#ifndef TSI_FORMATS_DEFINITIONS_MODLET_H
#define TSI_FORMATS_DEFINITIONS_MODLET_H

#include "base/warnings.h"
#include "formats/xml.h"

/* How many elements the patches of one file may add. The game's own have about 77,000. */
#define TSI_MODLET_GROWTH_LIMIT 2000000

/* An operation that cannot be done is a warning. `growth` counts what all patches have added. */
ts_status tsi_modlet_apply(const ts_context *context, const tsi_xml_document *target,
                           const ts_file *patch, size_t *growth, ts_warnings *warnings,
                           ts_error *error);

#endif

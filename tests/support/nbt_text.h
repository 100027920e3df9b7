/* NBT from text, written without the library's own writer. */
#ifndef TESTS_SUPPORT_NBT_TEXT_H
#define TESTS_SUPPORT_NBT_TEXT_H

#include "formats/nbt/put.h"
#include "support/check.h"

/* Makes a document from text such as {Width:2s,Name:"a",Pos:[1d,2.5d],Data:[B;1,0*16]}. A number
 * ends in b, s, L, f or d, or is an Int. In an array, value*count repeats. The caller frees it. */
tsi_buffer document(const char *format, ...) TSI_PRINTF(1, 2);
tsi_buffer bedrock_document(const char *text);

/* This frees its input. */
tsi_buffer compressed(tsi_buffer plain, ts_wrapper wrapper);

#endif

/* Names come from files, so nothing about their bytes can be taken on trust. */
#ifndef CLI_OUTPUT_UTF8_H
#define CLI_OUTPUT_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Decodes the character at the start of a string that ends in NUL, and returns its length in
 * bytes, or 0 if it is not valid UTF-8. */
size_t decode_utf8(const char *text, uint32_t *character);

/* The characters that a terminal may take as commands. */
static inline bool is_control(uint32_t character)
{
    return character < 0x20 || (character >= 0x7f && character < 0xa0);
}

#endif

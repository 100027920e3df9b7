/* Files that last as long as a test. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include "base/buffer.h"
#include "support/check.h"

/* A fresh folder, and paths in it that last until four more calls have been made. */
int make_scratch_folder(void **state);
int remove_scratch_folder(void **state);
#define with_folder(test)                                                                          \
    cmocka_unit_test_setup_teardown(test, make_scratch_folder, remove_scratch_folder)
const char *scratch_path(const char *relative);
/* Makes the folders on the way, and frees the content. */
void put_scratch_file(const char *relative, tsi_buffer content);

#endif

/* Switches, doors and volumes are linked by numbers from 0 to 255 that hold across a prefab. */
#include "base/slice.h"
#include "formats/prefab/cargo.h"

#include <stdio.h>

enum { NUMBER_COUNT = 256, LISTS_IN_A_RECORD = 3, FIRST_VERSION_WITH_STATE = 2 };

typedef struct number_set {
    uint8_t bits[NUMBER_COUNT / 8];
} number_set;

/* A payload has a version of two bytes, perhaps a state byte, and lists that begin with a count. */
static ts_status add_record(void *user, ts_cell cell, tsi_span data)
{
    (void)cell;
    number_set *used = user;
    size_t at = TSI_ORDER_SIZE + tsi_record_kinds[TSI_TRIGGERS].header_size;
    if (data.size < at + 2)
        return TS_OK;
    at += tsi_get_le(data.bytes + at, 2) >= FIRST_VERSION_WITH_STATE ? 3 : 2;
    for (int list = 0; list < LISTS_IN_A_RECORD && at < data.size; list++)
        for (size_t left = data.bytes[at++]; left > 0 && at < data.size; left--)
            tsi_set_bit(used->bits, data.bytes[at++]);
    return TS_OK;
}

static void add_volumes(number_set *used, const char *lists)
{
    tsi_slice volumes = tsi_slice_of(lists);
    int32_t number;
    for (tsi_slice volume; tsi_list_next(&volumes, '#', &volume);)
        for (tsi_slice item; tsi_list_next(&volume, ',', &item);)
            if (tsi_slice_integer(item, &number) && number >= 0 && number < NUMBER_COUNT)
                tsi_set_bit(used->bits, (size_t)number);
}

static number_set numbers_of(const ts_build *build)
{
    const tsi_notes *notes = &tsi_prefab_of(build)->notes;
    number_set used = {0};
    (void)tsi_build_visit_data(build, TSI_CHANNEL_TRIGGER, add_record, &used);
    add_volumes(&used, tsi_notes_value(notes, "SleeperVolumeTriggeredBy"));
    add_volumes(&used, tsi_notes_value(notes, "TriggerVolumeTriggers"));
    return used;
}

void tsi_prefab_report_shared_triggers(ts_build *base, const ts_build *piece)
{
    number_set first = numbers_of(base), second = numbers_of(piece);
    char text[NUMBER_COUNT * sizeof ", 255"];
    size_t length = 0;
    for (size_t number = 0; number < NUMBER_COUNT; number++)
        if (tsi_bit_is_set(first.bits, number) && tsi_bit_is_set(second.bits, number))
            length += (size_t)snprintf(text + length, sizeof text - length, "%s%zu",
                                       length ? ", " : "", number);
    if (length > 0)
        tsi_warn(&base->warnings,
                 "the piece and the prefab will set off each other's triggers, since both use "
                 "these numbers: %s",
                 text);
}

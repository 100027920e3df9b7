/* A build as it would be once mirrored, turned, moved and put in another build's terms. Nothing
 * is copied: this says where each cell goes and what each state becomes. */
#ifndef TSI_EDIT_PIECE_H
#define TSI_EDIT_PIECE_H

#include "blocks/lookup.h"
#include "edit/step.h"
#include "edit/turn.h"

typedef struct tsi_piece_state {
    tsi_mirror_image image;   /* in the target's registry; the shift is in the source's axes */
    const ts_cell *footprint; /* of the image */
    size_t footprint_count;
    bool is_air;
    uint64_t cells;
} tsi_piece_state;

/* Two cells of the source that change places: a mirrored multi-block's anchor, and its new one. */
typedef struct tsi_exchange {
    ts_cell anchor, vacant;
} tsi_exchange;

typedef struct tsi_piece {
    const ts_build *source;
    ts_build *target;
    ts_build modern; /* the source, if it is from before 1.13 and the target is not; owns only its
                        world */
    tsi_transform transform;
    ts_area area;                   /* where it lands */
    ts_cell origin, x_step, z_step; /* where the source's low corner goes, and a step from there */
    tsi_cell_list sections;         /* of the source, those that hold something */
    uint64_t blocks;
    uint32_t block_count; /* of the source's registry, before it gained any */
    uint32_t *numbers;    /* for each state of the source, 1 more than its place in `states` */
    TSI_ARRAY(tsi_piece_state) states;
    TSI_ARRAY(tsi_exchange) exchanges;
    tsi_map exchange_of_cell;
    uint64_t stuck; /* multi-blocks whose new anchor was taken */
    tsi_lookup_tally tally;
} tsi_piece;

/* The target's registry gains the blocks that it lacks. Free the piece on failure too. */
ts_status tsi_piece_prepare(tsi_piece *piece, ts_build *target, const ts_build *source,
                            tsi_turn turn, ts_cell to, ts_error *error);
void tsi_piece_free(tsi_piece *piece);

/* Says which blocks had no image or no counterpart. */
void tsi_piece_warn(const tsi_piece *piece, ts_warnings *warnings);

/* For a state that the source holds. */
static inline const tsi_piece_state *tsi_piece_state_of(const tsi_piece *piece, ts_state state)
{
    return &piece->states.items[piece->numbers[state] - 1];
}

/* Where the space of a source's cell goes, and back. */
ts_cell tsi_piece_forward(const tsi_piece *piece, ts_cell cell);
ts_cell tsi_piece_backward(const tsi_piece *piece, ts_cell cell);
/* The source's cell that changes places with this one; most are their own. */
ts_cell tsi_piece_exchanged(const tsi_piece *piece, ts_cell cell);

/* Calls `visit` for each cell of the source that is not its registry's air, until one fails. */
typedef ts_status tsi_piece_cell_fn(void *user, ts_cell cell, ts_state state, ts_error *error);
ts_status tsi_piece_visit(const tsi_piece *piece, tsi_piece_cell_fn *visit, void *user,
                          ts_error *error);

#endif

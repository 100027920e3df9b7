#include "output/answers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SUFFIX_CAPACITY = 32 };

/* A state's name and properties, for free(). */
static char *state_text(const ts_registry *registry, ts_state state)
{
    size_t size = ts_state_text(registry, state, NULL, 0) + 1;
    char *text = allocate(size + SUFFIX_CAPACITY, 1);
    ts_state_text(registry, state, text, size);
    return text;
}

static bool has_rotation(const ts_registry *registry, ts_state state)
{
    ts_state turned;
    return ts_registry_game(registry)->edition == TS_EDITION_7DTD ||
           ts_state_with_rotation(registry, state, 1, &turned);
}

static bool legacy_text(const ts_registry *registry, ts_state state, char text[SUFFIX_CAPACITY])
{
    uint32_t id, metadata;
    return ts_state_legacy_id(registry, state, &id, &metadata) &&
           snprintf(text, SUFFIX_CAPACITY, "%u:%u", (unsigned)id, (unsigned)metadata) > 0;
}

char *describe_state(const ts_registry *registry, ts_state state)
{
    char *text = state_text(registry, state), legacy[SUFFIX_CAPACITY];
    if (legacy_text(registry, state, legacy))
        snprintf(text + strlen(text), SUFFIX_CAPACITY, " (%.24s)", legacy);
    else if (has_rotation(registry, state))
        snprintf(text + strlen(text), SUFFIX_CAPACITY, " (rotation %u)",
                 (unsigned)ts_state_rotation(registry, state));
    return text;
}

void write_block(json_writer *json, const ts_registry *registry, ts_state state)
{
    char text[256];
    if (ts_state_text(registry, state, text, sizeof text) < sizeof text) {
        json_string(json, "block", text);
    } else {
        char *whole = state_text(registry, state);
        json_string(json, "block", whole);
        free(whole);
    }
    if (legacy_text(registry, state, text))
        json_string(json, "legacy", text);
    if (has_rotation(registry, state))
        json_number(json, "rotation", ts_state_rotation(registry, state));
}

void write_unloaded(json_writer *json, bool unloaded)
{
    if (unloaded)
        json_bool(json, "unloaded", true);
}

void write_hit(json_writer *json, const ts_registry *registry, const ts_hit *hit)
{
    json_bool(json, "hit", hit->hit);
    if (hit->hit) {
        json_cell(json, "at", hit->cell);
        write_block(json, registry, hit->state);
        json_string(json, "face", ts_registry_face_name(registry, (ts_face)hit->face));
        json_numbers(json, "point", hit->point, 3);
        json_number(json, "distance", hit->distance);
        json_bool(json, "inside", hit->inside);
    }
    write_unloaded(json, hit->unloaded);
}

void write_move(json_writer *json, const ts_move_result *result)
{
    json_numbers(json, "pos", result->position, 3);
    json_numbers(json, "moved", result->moved, 3);
    json_bool(json, "on_ground", result->on_ground);
    json_bool(json, "hit_horizontal", result->hit_horizontal);
    json_bool(json, "hit_vertical", result->hit_vertical);
    write_unloaded(json, result->unloaded);
}

void write_verdict(json_writer *json, const ts_registry *registry, const ts_verdict *verdict)
{
    json_bool(json, "ok", verdict->reason == TS_REASON_NONE);
    if (verdict->reason != TS_REASON_NONE)
        json_string(json, "reason", ts_reason_name((ts_reason)verdict->reason));
    if (verdict->has_block) {
        json_cell(json, "at", verdict->cell);
        write_block(json, registry, verdict->state);
        json_span(json, "box", verdict->box.min, verdict->box.max);
        json_number(json, "depth", verdict->depth);
    }
    write_unloaded(json, verdict->unloaded);
}

block_shapes shapes_of_state(const ts_registry *registry, ts_state state)
{
    block_shapes shapes;
    for (ts_layer layer = 0; layer < TS_LAYER_COUNT; layer++)
        shapes.layers[layer] =
            (ts_placed_shape){ts_state_shape(registry, state, layer), .state = state,
                              .accuracy = ts_state_accuracy(registry, state, layer)};
    return shapes;
}

static void shift_span(double from[3], double to[3], const double shift[3])
{
    for (int axis = 0; axis < 3; axis++) {
        from[axis] += shift[axis];
        to[axis] += shift[axis];
    }
}

ts_edge *outline_edges(const block_shapes *shapes, double push, size_t *count)
{
    const ts_placed_shape *placed = &shapes->layers[TS_LAYER_SELECTION];
    *count = ts_shape_outline(placed->shape, push, NULL, 0);
    ts_edge *edges = allocate(*count, sizeof *edges);
    ts_shape_outline(placed->shape, push, edges, *count);
    for (size_t i = 0; i < *count; i++)
        shift_span(edges[i].from, edges[i].to, placed->shift);
    return edges;
}

static void write_boxes(json_writer *json, const char *key, const ts_placed_shape *placed)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < ts_shape_box_count(placed->shape); i++) {
        ts_box box = ts_shape_boxes(placed->shape)[i];
        shift_span(box.min, box.max, placed->shift);
        json_span(json, NULL, box.min, box.max);
    }
    json_close(json, ']');
}

void write_shapes(json_writer *json, const block_shapes *shapes, double push)
{
    write_boxes(json, "collision", &shapes->layers[TS_LAYER_COLLISION]);
    write_boxes(json, "selection", &shapes->layers[TS_LAYER_SELECTION]);

    size_t count;
    ts_edge *edges = outline_edges(shapes, push, &count);
    json_open(json, "edges", '[');
    for (size_t i = 0; i < count; i++)
        json_span(json, NULL, edges[i].from, edges[i].to);
    json_close(json, ']');
    free(edges);

    ts_accuracy collision = (ts_accuracy)shapes->layers[TS_LAYER_COLLISION].accuracy;
    ts_accuracy selection = (ts_accuracy)shapes->layers[TS_LAYER_SELECTION].accuracy;
    json_string(json, "accuracy", ts_accuracy_name(collision > selection ? collision : selection));
    json_string(json, "collision_accuracy", ts_accuracy_name(collision));
    json_string(json, "selection_accuracy", ts_accuracy_name(selection));
}

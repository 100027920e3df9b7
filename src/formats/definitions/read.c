/* From materials.xml, shapes.xml and blocks.xml to declarations. */
#include "base/options.h"
#include "base/slice.h"
#include "blocks/definitions/declarations.h"
#include "formats/definitions/modlet.h"

typedef struct source {
    const char *file, *root, *element, *name_attribute, *tag_attribute;
} source;

static const source sources[TSI_DECLARED_KIND_COUNT] = {
    [TSI_DECLARED_MATERIAL] = {"materials.xml", "materials", "material", "id", "tag"},
    [TSI_DECLARED_SHAPE] = {"shapes.xml", "shapes", "shape", "name", "tag"},
    [TSI_DECLARED_BLOCK] = {"blocks.xml", "blocks", "block", "name", "shapes"},
};

typedef struct reader {
    const ts_context *context;
    tsi_declarations *declarations;
    tsi_declared_kind kind;
    const char *file;
    tsi_buffer path; /* the groups around the element in hand, as "Outer.Inner." */
    /* The length of `path` inside each open declaration or group. Anything deeper than these is
     * inside some other element, and is passed over. */
    TSI_ARRAY(size_t) open;
} reader;

static ts_status enter(reader *work, ts_error *error)
{
    TSI_TRY(tsi_buffer_status(&work->path, error));
    return TSI_PUSH(work->context, &work->open, work->path.size) ? TS_OK : tsi_fail_memory(error);
}

static ts_status read_declaration(reader *work, const tsi_xml_view *element, ts_error *error)
{
    const source *from = &sources[work->kind];
    if (strcmp(tsi_xml_name(element), from->element) != 0)
        return TS_OK;
    tsi_declaration declaration = {
        .name = tsi_xml_attribute(element, from->name_attribute),
        .tag = tsi_xml_attribute(element, from->tag_attribute),
        .file = work->file,
        .line = element->info.line,
    };
    if (!declaration.name || !declaration.name[0]) {
        tsi_warn(&work->declarations->result->warnings,
                 "%s: line %u: a <%s> with no %s is left out", work->file,
                 (unsigned)element->info.line, from->element, from->name_attribute);
        return TS_OK;
    }
    if (!tsi_slice_integer(tsi_slice_of(tsi_xml_attribute(element, "id")), &declaration.id) ||
        declaration.id < 0)
        declaration.id = -1;
    TSI_TRY(tsi_declare(work->declarations, work->kind, declaration, error));
    work->path.size = 0;
    return enter(work, error);
}

static ts_status read_property(reader *work, const tsi_xml_view *element, ts_error *error)
{
    const char *name = tsi_xml_attribute(element, "name");
    const char *group =
        name && !element->info.first_child ? NULL : tsi_xml_attribute(element, "class");
    if (group) {
        tsi_buffer_print(&work->path, "%s.", group);
        return enter(work, error);
    }
    if (!name)
        return TS_OK;
    if (work->path.size > 0) {
        tsi_buffer_append(&work->path, name, strlen(name) + 1);
        TSI_TRY(tsi_buffer_status(&work->path, error));
        name = (const char *)work->path.bytes;
    }
    const char *value = tsi_xml_attribute(element, "value");
    return tsi_declare_property(work->declarations, name, value ? value : "",
                                tsi_xml_attribute(element, "param1"), error);
}

static ts_status read_element(void *user, const tsi_xml_view *element, size_t depth,
                              ts_error *error)
{
    reader *work = user;
    if (depth > work->open.count)
        return TS_OK;
    work->open.count = depth;
    if (depth == 0)
        return read_declaration(work, element, error);
    work->path.size = work->open.items[depth - 1];
    return strcmp(tsi_xml_name(element), "property") == 0 ? read_property(work, element, error)
                                                          : TS_OK;
}

static ts_status read_document(tsi_declarations *declarations, tsi_declared_kind kind,
                               const char *file, ts_xml_node root, ts_error *error)
{
    const ts_context *context = declarations->result->context;
    reader work = {context, declarations, kind, file, .path.context = context};
    tsi_xml_view view = {.strings.context = context};
    ts_status status = tsi_xml_walk(&view, root, read_element, &work, error);
    if (status == TS_ERR_LIMIT)
        tsi_error_locate(error, "%s", file);
    tsi_buffer_free(&view.strings);
    tsi_buffer_free(&work.path);
    TSI_ARRAY_FREE(context, &work.open);
    return status;
}

static bool is_of_kind(const ts_file *file, tsi_declared_kind kind)
{
    return tsi_slice_is(tsi_slice_file_name(file->name), sources[kind].file);
}

static void report_progress(const ts_definitions_options *options, size_t done)
{
    if (options->progress)
        options->progress(options->progress_user, "reading definitions", done,
                          TSI_DECLARED_KIND_COUNT + options->patch_count);
}

/* Only one of the game's files is held as a tree at a time. */
static ts_status read_kind(tsi_declarations *declarations, const ts_definitions_options *options,
                           tsi_declared_kind kind, size_t *done, ts_error *error)
{
    const ts_context *context = declarations->result->context;
    ts_warnings *warnings = &declarations->result->warnings;
    const ts_file *file = NULL;
    for (size_t i = 0; i < options->config_count; i++)
        if (is_of_kind(&options->config[i], kind))
            file = &options->config[i];
    if (!file && kind == TSI_DECLARED_BLOCK)
        return tsi_fail(error, TS_ERR_NOT_FOUND, "the definitions need a blocks.xml");

    tsi_xml_document document = {0};
    ts_status status =
        file ? tsi_xml_parse(context, file, sources[kind].root, &document, error) : TS_OK;
    size_t growth = 0;
    for (size_t i = 0; i < options->patch_count && status == TS_OK; i++) {
        const ts_file *patch = &options->patches[i];
        if (!is_of_kind(patch, kind))
            continue;
        report_progress(options, (*done)++);
        if (file)
            status = tsi_modlet_apply(context, &document, patch, &growth, warnings, error);
        else
            tsi_warn(warnings, "%s: the game has no %s to patch", patch->name, sources[kind].file);
    }
    report_progress(options, (*done)++);
    if (file && status == TS_OK)
        status = read_document(declarations, kind, file->name, document.root, error);
    tsi_xml_close(&document);
    return status;
}

static bool are_named(const ts_file *files, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!files || !files[i].name)
            return false;
    return true;
}

ts_status ts_definitions_read(const ts_context *context, const ts_definitions_options *options,
                              ts_definitions **definitions, ts_error *error)
{
    ts_definitions_options chosen;
    TSI_TRY(TSI_READ_OPTIONS(&chosen, options, error));
    if (!are_named(chosen.config, chosen.config_count) ||
        !are_named(chosen.patches, chosen.patch_count))
        return tsi_fail(error, TS_ERR_ARGUMENT, "every file of definitions needs a name");

    tsi_declarations declarations;
    ts_status status = tsi_declarations_begin(context, &declarations, error);
    size_t done = 0;
    for (int kind = 0; kind < TSI_DECLARED_KIND_COUNT && status == TS_OK; kind++)
        status = read_kind(&declarations, &chosen, (tsi_declared_kind)kind, &done, error);
    if (status == TS_OK)
        status = tsi_declarations_resolve(&declarations, definitions, error);
    tsi_declarations_end(&declarations);
    if (status == TS_OK)
        report_progress(&chosen, TSI_DECLARED_KIND_COUNT + chosen.patch_count);
    return status;
}

#include "query/lines.h"

#include "output/console.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16 };

/* stdio cannot say whether it is about to wait, so this reads the descriptor itself. */
static ts_status read_more(line_reader *reader, ts_error *error)
{
    if (reader->start > 0) {
        reader->end -= reader->start;
        memmove(reader->bytes, reader->bytes + reader->start, reader->end);
        reader->start = 0;
    }
    if (reader->capacity - reader->end <= READ_SIZE) {
        reader->bytes = reallocate(reader->bytes, reader->end + READ_SIZE, 2);
        reader->capacity = (reader->end + READ_SIZE) * 2;
    }

    TRY(flush_output(error));
    ssize_t count = read(STDIN_FILENO, reader->bytes + reader->end, READ_SIZE);
    if (count < 0 && errno == EINTR)
        return TS_OK;
    if (count < 0)
        return fail(error, TS_ERR_IO, "standard input: %s", strerror(errno));
    reader->end += (size_t)count;
    reader->input_ended = count == 0;
    return TS_OK;
}

static ts_status read_any_line(line_reader *reader, input_line *line, ts_error *error)
{
    *line = (input_line){0};
    for (size_t searched = 0;;) {
        size_t held = reader->end - reader->start;
        if (held > 0) {
            char *text = reader->bytes + reader->start;
            const char *newline = memchr(text + searched, '\n', held - searched);
            if (newline || reader->input_ended) {
                *line = (input_line){text, newline ? (size_t)(newline - text) : held};
                text[line->length] = '\0';
                reader->start += line->length + (newline != NULL);
                reader->number++;
                return TS_OK;
            }
        }
        if (reader->input_ended)
            return TS_OK;
        searched = held;
        TRY(read_more(reader, error));
    }
}

ts_status read_line(line_reader *reader, input_line *line, ts_error *error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const size_t mark_length = sizeof byte_order_mark - 1;
    do {
        TRY(read_any_line(reader, line, error));
        if (!line->text)
            return TS_OK;
        /* Files joined by cat can have a mark on any line. */
        if (strncmp(line->text, byte_order_mark, mark_length) == 0)
            *line = (input_line){line->text + mark_length, line->length - mark_length};
    } while (strspn(line->text, " \t\r") == line->length);
    return TS_OK;
}

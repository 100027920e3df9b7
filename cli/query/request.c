/* cJSON checks a line's structure, but lets through tokens that JSON forbids and keeps no source
 * text. One pass over the tokens makes up for both. */
#include "query/request.h"

#include "output/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

typedef struct scanner {
    char *next;
    const char *fault; /* what is wrong at `next`, or NULL */
} scanner;

static void scan_digits(scanner *scan)
{
    if (!isdigit((unsigned char)*scan->next))
        scan->fault = "a digit is missing";
    while (isdigit((unsigned char)*scan->next))
        scan->next++;
}

/* cJSON has checked any exponent. */
static void scan_number(scanner *scan)
{
    scan->next += *scan->next == '-';
    if (scan->next[0] == '0' && isdigit((unsigned char)scan->next[1])) {
        scan->fault = "a number starts with 0";
        return;
    }
    scan_digits(scan);
    if (*scan->next == '.') {
        scan->next++;
        scan_digits(scan);
    }
    if (*scan->next == 'e' || *scan->next == 'E')
        scan->next += strspn(scan->next, "eE+-0123456789");
}

/* A NUL would cut a C string short, so only the id, which is never decoded, may escape one. */
static void scan_string(scanner *scan, bool may_hold_nul)
{
    scan->next++;
    while (*scan->next != '"') {
        const char *at = scan->next;
        uint32_t character;
        size_t length = decode_utf8(at, &character);
        bool is_code = at[0] == '\\' && at[1] == 'u';
        if (length == 0)
            scan->fault = "the text is not UTF-8";
        else if (character < ' ')
            scan->fault = "a string holds a control character";
        else if (is_code && strspn(at + 2, "0123456789abcdefABCDEF") < 4)
            scan->fault = "\\u needs four hexadecimal digits";
        else if (is_code && !may_hold_nul && strncmp(at + 2, "0000", 4) == 0)
            scan->fault = "a string holds a NUL";
        if (scan->fault)
            return;
        scan->next += character == '\\' ? 2 : length;
    }
    scan->next++;
}

/* Scans one value, and stops at the comma, colon or bracket that follows it. */
static void scan_value(scanner *scan, bool is_id)
{
    for (size_t depth = 0; !scan->fault;) {
        char byte = *scan->next;
        bool closes = byte == '}' || byte == ']';
        if (depth == 0 && (closes || byte == ',' || byte == ':'))
            return;
        if (byte == '"') {
            scan_string(scan, is_id);
        } else if (byte == '-' || isdigit((unsigned char)byte)) {
            scan_number(scan);
        } else if (byte == '\t' || byte == '\r') {
            *scan->next++ = ' '; /* an echoed id must not seem to end its line */
        } else if ((unsigned char)byte < ' ') {
            scan->fault = "a control character is out of place";
        } else {
            depth += byte == '{' || byte == '[';
            depth -= closes;
            scan->next++;
        }
    }
}

static void scan_fields(scanner *scan, request *parsed)
{
    const cJSON *field;
    cJSON_ArrayForEach (field, parsed->fields) {
        bool is_id = strcmp(field->string, "id") == 0;
        scan->next++;
        scan_value(scan, false);
        if (scan->fault)
            return;
        scan->next++;
        const char *value = scan->next + strspn(scan->next, " \t\r");
        scan_value(scan, is_id);
        if (scan->fault)
            return;
        if (is_id) {
            parsed->id = value;
            parsed->id_length = (size_t)(scan->next - value);
        }
    }
}

static ts_status fail_syntax(input_line line, const char *at, const char *cause, ts_error *error)
{
    return fail(error, TS_ERR_FORMAT, "not valid JSON at column %zu: %s",
                (size_t)(at - line.text) + 1, cause);
}

/* cJSON stops on a bracket that follows a comma in an array, and just past it in an object. */
static const char *cause_at(input_line line, const char *end)
{
    const char *bracket = *end != ']' && end > line.text && end[-1] == '}' ? end - 1 : end;
    const char *before = bracket;
    while (before > line.text && isspace((unsigned char)before[-1]))
        before--;
    if ((*bracket == ']' || *bracket == '}') && before > line.text && before[-1] == ',')
        return "a comma comes before a closing bracket";
    return *end ? "unexpected text" : "the line ends early";
}

ts_status parse_request(input_line line, request *parsed, ts_error *error)
{
    *parsed = (request){0};
    const char *end = memchr(line.text, '\0', line.length);
    if (end)
        return fail_syntax(line, end, "a NUL byte; is the input UTF-16 and not UTF-8?", error);

    end = line.text;
    errno = 0;
    parsed->fields = cJSON_ParseWithLengthOpts(line.text, line.length + 1, &end, true);
    if (!parsed->fields && errno == ENOMEM)
        return fail(error, TS_ERR_MEMORY, "out of memory");
    if (!parsed->fields)
        return fail_syntax(line, end, cause_at(line, end), error);
    if (!cJSON_IsObject(parsed->fields))
        return fail(error, TS_ERR_FORMAT, "a line must be an object with an \"op\"");

    scanner scan = {.next = strchr(line.text, '{')};
    scan_fields(&scan, parsed);
    return scan.fault ? fail_syntax(line, scan.next, scan.fault, error) : TS_OK;
}

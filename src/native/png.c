/* Pictures as PNG files, through libpng. */
#include "base/files.h"
#include "draw/film.h"

#include <png.h>

static void append_bytes(png_structp writer, png_bytep bytes, size_t size)
{
    tsi_buffer_append(png_get_io_ptr(writer), bytes, size);
}

static void flush_nothing(png_structp writer)
{
    (void)writer;
}

/* libpng's own handlers print. */
static void leave_quietly(png_structp writer, png_const_charp message)
{
    (void)message;
    png_longjmp(writer, 1);
}

static void ignore_warning(png_structp writer, png_const_charp message)
{
    (void)writer;
    (void)message;
}

static void write_picture(png_structp writer, png_infop info, const ts_image *image)
{
    png_set_IHDR(writer, info, image->width, image->height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(writer, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(writer, info);
    png_set_filler(writer, 0, PNG_FILLER_AFTER);
    for (size_t row = 0; row < image->height; row++)
        png_write_row(writer, image->pixels + row * image->width * 4);
    png_write_end(writer, info);
}

/* Every picture is one that PNG can hold, so libpng fails only for want of memory. */
static bool try_writing(png_structp writer, png_infop info, const ts_image *image)
{
    if (setjmp(png_jmpbuf(writer)))
        return false;
    write_picture(writer, info, image);
    return true;
}

static void encode(const ts_image *image, tsi_buffer *content)
{
    png_structp writer =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, leave_quietly, ignore_warning);
    png_infop info = writer ? png_create_info_struct(writer) : NULL;
    if (info)
        png_set_write_fn(writer, content, append_bytes, flush_nothing);
    if (!info || !try_writing(writer, info, image))
        content->failed = true;
    png_destroy_write_struct(&writer, &info);
}

ts_status ts_image_write_png(const ts_image *image, const char *name, ts_files **files,
                             ts_error *error)
{
    ts_files *made;
    TSI_TRY(tsi_files_create(image->context, &made, error));
    tsi_buffer content = {.context = image->context};
    encode(image, &content);
    ts_status status = tsi_files_add(made, name, &content, error);
    if (status != TS_OK) {
        ts_files_destroy(made);
        return status;
    }
    *files = made;
    return TS_OK;
}

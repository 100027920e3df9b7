/* Pictures and meshes of the true shapes, made without any game's assets.
 * base.h has the common rules. */
#ifndef TRUESHAPE_DRAW_H
#define TRUESHAPE_DRAW_H

#include "trueshape/build.h"
#include "trueshape/ray.h"

TS_BEGIN_DECLS

/* Pictures. They are cast with the rays of ray.h, and do not depend on the number of threads. */

typedef struct ts_image ts_image;

#define TS_IMAGE_SIDE_LIMIT 16384
#define TS_RENDER_SAMPLES_LIMIT 8

typedef struct ts_render_options {
    uint32_t size;
    uint32_t width, height; /* in pixels; default 1280 by 800, or 800 by 800 for one state */
    uint32_t samples;       /* rays along each side of a pixel; default 2, or 3 for one state */
    uint32_t layer;         /* a ts_layer */
    uint32_t threads;       /* through the context's runner; default 1 */
    const double *eye;      /* three numbers; default: far enough back to frame everything */
    const double *target;   /* three numbers, seen in the middle; default: the centre */
    /* With no `eye`, the compass bearing that the camera looks from, in degrees clockwise from
     * north, and its angle above the horizon, from -90 to 90. Defaults 145 and 30, or 52 above a
     * region file or a saved world. */
    const double *bearing, *elevation;
    double field_of_view;   /* vertical, in degrees below 180; default 30, or 60 with an `eye` */
    const ts_area *area;    /* blocks stored outside it are left out */
    const int32_t *cut_y;   /* blocks stored above this height are left out */
    const ts_cell *outline; /* outlines this block; default: the one in the middle of the picture */
    bool no_outline;
    ts_progress_fn *progress;
    void *progress_user;
} ts_render_options;

/* The caller destroys `image`. A game with left-handed axes is drawn the right way round. */
TS_API ts_status ts_world_render(const ts_world *world, const ts_render_options *options,
                                 ts_image **image, ts_error *error);
/* The same for a build. A paged one is drawn piece by piece within its memory budget,
 * which is why the handle is not const. */
TS_API ts_status ts_build_render(ts_build *build, const ts_render_options *options,
                                 ts_image **image, ts_error *error);
/* One state in cell (0, 0, 0), with its outline and the edges of its cell. */
TS_API ts_status ts_state_render(const ts_registry *registry, ts_state state,
                                 const ts_render_options *options, ts_image **image,
                                 ts_error *error);
TS_API void ts_image_destroy(ts_image *image);

TS_API uint32_t ts_image_width(const ts_image *image);
TS_API uint32_t ts_image_height(const ts_image *image);
/* Four bytes a pixel (sRGB red, green, blue, then 255), in rows from the top. */
TS_API const uint8_t *ts_image_pixels(const ts_image *image);
/* From the eye to the target that the picture was taken with. */
TS_API ts_ray ts_image_view(const ts_image *image);
/* Stores the outlined block's cell and state, or returns false if there is none. */
TS_API bool ts_image_outlined(const ts_image *image, ts_cell *cell, ts_state *state);

/* Makes a PNG file called `name`; the caller destroys `files`. It is in libtrueshape, not in the
 * dependency-free libtrueshape-core. */
TS_API ts_status ts_image_write_png(const ts_image *image, const char *name, ts_files **files,
                                    ts_error *error);

/* Meshes: the visible surface as rectangles. A face is left out where another block hides it, and
 * faces that lie flat together and look alike are merged. */

typedef struct ts_mesh ts_mesh;

typedef enum ts_quad_flag {
    TS_QUAD_MULTI_BLOCK = 1, /* its block covers more than one cell */
    TS_QUAD_FLUID = 2
} ts_quad_flag;

/* 36 bytes. The corners are relative to ts_mesh_origin, and equal on the axis of `face`. */
typedef struct ts_quad {
    float min[3], max[3];
    ts_state state;
    uint32_t colour;  /* as ts_state_colour */
    uint8_t face;     /* a ts_face: the way it looks */
    uint8_t accuracy; /* a ts_accuracy */
    uint8_t paint;    /* a prefab's paint id; 0 for none */
    uint8_t flags;    /* ts_quad_flag bits */
} ts_quad;

typedef struct ts_mesh_options {
    uint32_t size;
    uint32_t layer;       /* a ts_layer */
    const ts_area *area;  /* blocks stored outside it are left out, and hide nothing */
    const int32_t *cut_y; /* and so are blocks stored above this height */
    /* Makes only the faces of the blocks stored in this section, which blocks in other sections
     * still hide. The meshes of all sections make up the surface of the whole. */
    const ts_cell *section;
    bool fluids; /* adds water and lava, which have no shape, as cubes */
    /* See-through blocks hide faces as any other does, so that the mesh is exactly the surface of
     * the solid. Otherwise they hide only faces of their own block. */
    bool solid;
    ts_progress_fn *progress;
    void *progress_user;
} ts_mesh_options;

/* The caller destroys `mesh`. Coordinates keep the game's own axes. */
TS_API ts_status ts_world_mesh(const ts_world *world, const ts_mesh_options *options,
                               ts_mesh **mesh, ts_error *error);
/* The same with the build's paint. Of a paged build it meshes what is loaded. */
TS_API ts_status ts_build_mesh(const ts_build *build, const ts_mesh_options *options,
                               ts_mesh **mesh, ts_error *error);
TS_API void ts_mesh_destroy(ts_mesh *mesh);

/* The low corner of `section`, or else of the lowest section on each axis that was meshed. */
TS_API ts_cell ts_mesh_origin(const ts_mesh *mesh);
TS_API size_t ts_mesh_quad_count(const ts_mesh *mesh);
TS_API const ts_quad *ts_mesh_quads(const ts_mesh *mesh);

/* Makes a binary glTF 2.0 file called `name`, with a material for each kind of block and one
 * metre to a block. Left-handed axes are turned into glTF's by negating z. A paged build
 * is meshed piece by piece. A file past glTF's 4 GiB is TS_ERR_LIMIT. The caller destroys
 * `files`. */
TS_API ts_status ts_build_write_glb(ts_build *build, const char *name,
                                    const ts_mesh_options *options, ts_files **files,
                                    ts_error *error);

TS_END_DECLS
#endif

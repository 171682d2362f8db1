/* Animated GIFs, through giflib. The searches run again, a slice for each frame. */
#include "render/image.h"

#ifdef HAVE_GIF

#include "base/compiler.h"
#include "render/canvas.h"

#include <gif_lib.h>
#include <stdlib.h>

enum {
    MOST_FRAMES = 60,
    SEARCH_CENTISECONDS = 300,
    HOLD_CENTISECONDS = 150,
    UNCHANGED = 255, /* the transparent colour */
    CACHE_BITS = 12
};

typedef struct movie {
    GifFileType *file;
    canvas frame;
    uint8_t *shown; /* the colours that the frames so far leave on the screen */
    uint8_t *row;
    colour colours[UNCHANGED];
    size_t colour_count;
    uint32_t cache[1 << CACHE_BITS]; /* a colour's code, then its nearest of `colours` */
} movie;

static void add_blends(movie *film, colour under, colour over, int32_t steps) {
    for (int32_t step = 1; step < steps; step++) {
        film->colours[film->colour_count++] = colour_blend(under, over, (double)step / steps);
    }
}

/* Every plain colour, and the blends that soft edges and distant blocks need. */
static void choose_colours(movie *film, bool has_field) {
    film->colours[film->colour_count++] = COLOUR_VIA;
    for (shade look = SHADE_FLOOR; look < SHADE_COUNT; look++) {
        if (look >= SHADE_FRONTIER && look < SHADE_TOO_NEAR && has_field != (look >= SHADE_HEAT)) {
            continue;
        }
        film->colours[film->colour_count++] = shade_colour(look);
        film->colours[film->colour_count++] =
            colour_blend(shade_colour(look), COLOUR_INK, RULING_OPACITY);
    }
    const colour inks[] = {COLOUR_PATH, COLOUR_START, COLOUR_GOAL, COLOUR_INK,
                           shade_colour(SHADE_TOO_NEAR)};
    for (size_t i = 0; i < COUNT_OF(inks); i++) {
        film->colours[film->colour_count++] = inks[i];
        add_blends(film, shade_colour(SHADE_FLOOR), inks[i], 12);
        add_blends(film, shade_colour(SHADE_EXPANDED), inks[i], 10);
        add_blends(film, shade_colour(SHADE_FRONTIER), inks[i], 6);
        add_blends(film, shade_colour(SHADE_WALL), inks[i], 4);
    }
}

static uint8_t number_of(movie *film, colour wanted) {
    const uint32_t code = colour_code(wanted);
    uint32_t *const cached = &film->cache[code * 0x9E3779B1U >> (32 - CACHE_BITS)];
    if (*cached >> 8 != code || *cached == 0) {
        *cached = code << 8 | (uint32_t)colour_nearest(film->colours, film->colour_count, wanted);
    }
    return (uint8_t)*cached;
}

static int write_bytes(GifFileType *file, const GifByteType *bytes, int count) {
    fwrite(bytes, 1, (size_t)count, file->UserData);
    return count;
}

static bool put_header(movie *film) {
    GifColorType table[256] = {{0}};
    for (size_t i = 0; i < film->colour_count; i++) {
        table[i] =
            (GifColorType){film->colours[i].red, film->colours[i].green, film->colours[i].blue};
    }
    const ColorMapObject map = {.ColorCount = 256, .BitsPerPixel = 8, .Colors = table};
    static const uint8_t loop_forever[] = {1, 0, 0};
    EGifSetGifVersion(film->file, true);
    return EGifPutScreenDesc(film->file, film->frame.width, film->frame.height, 8, 0, &map) &&
           EGifPutExtensionLeader(film->file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(film->file, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(film->file, sizeof loop_forever, loop_forever) &&
           EGifPutExtensionTrailer(film->file);
}

static bool put_frame(movie *film, const figure *sheet, bool is_first, int32_t centiseconds) {
    const GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                          .DelayTime = centiseconds,
                                          .TransparentColor =
                                              is_first ? NO_TRANSPARENT_COLOR : UNCHANGED};
    GifByteType extension[4];
    const int length = (int)EGifGCBToExtension(&control, extension);
    bool written = figure_paint(sheet, &film->frame.brush) &&
                   EGifPutExtension(film->file, GRAPHICS_EXT_FUNC_CODE, length, extension) &&
                   EGifPutImageDesc(film->file, 0, 0, sheet->width, sheet->height, false, NULL);
    size_t pixel = 0;
    for (int32_t y = 0; written && y < sheet->height; y++) {
        for (int32_t x = 0; x < sheet->width; x++, pixel++) {
            const uint8_t number = number_of(film, film->frame.pixels[pixel]);
            film->row[x] = !is_first && number == film->shown[pixel] ? UNCHANGED : number;
            film->shown[pixel] = number;
        }
        written = EGifPutLine(film->file, film->row, sheet->width);
    }
    return written;
}

/* Starts the finished searches again, and finds the most cells that one of them expanded. */
static astar_status rewind_searches(const figure *sheet, uint64_t *longest) {
    astar_status status = ASTAR_OK;
    for (int32_t i = 0; status == ASTAR_OK && i < sheet->count; i++) {
        spectator *const search = &sheet->panels[i].search;
        if (search->planner != NULL) {
            *longest = MAX(*longest, search->result.expanded);
            /* A time limit would not end the search at the same cell again. */
            search->options.timeout_seconds = 0;
            search->options.max_expansions =
                search->result.outcome == ASTAR_LIMIT ? MAX(search->result.expanded, 1) : 0;
            status = spectator_begin(search);
        }
    }
    return status;
}

/* All panels expand the same number of cells a frame, so the least work finishes first. */
static astar_status put_frames(movie *film, const figure *sheet) {
    uint64_t longest = 1;
    astar_status status = rewind_searches(sheet, &longest);
    const uint64_t slice = (longest + MOST_FRAMES - 1) / MOST_FRAMES;
    const int32_t frames = (int32_t)((longest + slice - 1) / slice);
    for (int32_t frame = 0; status == ASTAR_OK; frame++) {
        bool searching = false;
        for (int32_t i = 0; i < sheet->count; i++) {
            searching |= spectator_is_searching(&sheet->panels[i].search);
        }
        const int32_t delay = searching ? MIN(SEARCH_CENTISECONDS / frames, 50) : HOLD_CENTISECONDS;
        status = put_frame(film, sheet, frame == 0, delay) ? ASTAR_OK : ASTAR_ERROR_MEMORY;
        if (!searching) {
            break;
        }
        for (int32_t i = 0; status == ASTAR_OK && i < sheet->count; i++) {
            if (spectator_is_searching(&sheet->panels[i].search)) {
                status = spectator_step(&sheet->panels[i].search,
                                        frame + 1 < frames ? slice : UINT64_MAX);
            }
        }
    }
    return status;
}

static astar_status write_gif(FILE *out, const figure *sheet) {
    int error = 0;
    movie film = {.file = EGifOpen(out, write_bytes, &error),
                  .frame = canvas_create(sheet->width, sheet->height),
                  .shown = calloc((size_t)sheet->width, (size_t)sheet->height),
                  .row = malloc((size_t)sheet->width)};
    choose_colours(&film, sheet->panels[0].search.shown.field != NULL);
    const bool ready = film.file != NULL && film.frame.pixels != NULL && film.shown != NULL &&
                       film.row != NULL && put_header(&film);
    const astar_status status = ready ? put_frames(&film, sheet) : ASTAR_ERROR_MEMORY;
    EGifCloseFile(film.file, &error);
    free(film.frame.pixels);
    free(film.shown);
    free(film.row);
    return status;
}

const image_format IMAGE_GIF = {.extension = ".gif", .animated = true, .write = write_gif};

#else

const image_format IMAGE_GIF = {.extension = ".gif", .missing_package = "libgif-dev"};

#endif

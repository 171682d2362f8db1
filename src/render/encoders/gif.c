/* Animated GIFs, through giflib. The searches run again, a slice for each frame. */
#include "render/image.h"

#ifdef HAVE_GIF

#include "base/compiler.h"
#include "render/canvas.h"
#include "render/travel.h"

#include <gif_lib.h>
#include <stdlib.h>

enum {
    MOST_FRAMES = 60,
    SEARCH_CENTISECONDS = 300,
    HOLD_CENTISECONDS = 150,
    UNCHANGED = 255, /* the transparent colour */
    CACHE_BITS = 12
};

typedef struct animation {
    GifFileType *file;
    canvas frame;
    uint8_t *shown; /* the colours that the frames so far leave on the screen */
    uint8_t *row;
    colour colours[UNCHANGED];
    size_t colour_count;
    uint32_t cache[1 << CACHE_BITS]; /* a colour's code, and in the low byte its nearest match */
} animation;

static void add_blends(animation *gif, colour under, colour over, int32_t steps) {
    for (int32_t step = 1; step < steps; step++) {
        gif->colours[gif->colour_count++] = colour_blend(under, over, (double)step / steps);
    }
}

/* Every plain colour, and the blends that soft edges and shrunk pictures need. */
static void choose_colours(animation *gif, const scene *shown) {
    const bool has_field = shown->field != NULL;
    gif->colours[gif->colour_count++] = COLOUR_VIA;
    gif->colours[gif->colour_count++] = COLOUR_ORDER;
    gif->colours[gif->colour_count++] = COLOUR_LINK;
    for (shade look = SHADE_FLOOR; look < SHADE_COUNT; look++) {
        if (look >= SHADE_FRONTIER && look < SHADE_TOO_NEAR && has_field != (look >= SHADE_HEAT)) {
            continue;
        }
        gif->colours[gif->colour_count++] = shade_colour(look);
        gif->colours[gif->colour_count++] =
            colour_blend(shade_colour(look), COLOUR_INK, GRID_LINE_OPACITY);
    }
    for (size_t i = 0; shown->fleet != NULL && i < AGENT_COLOUR_COUNT; i++) {
        gif->colours[gif->colour_count++] = AGENT_COLOURS[i];
        add_blends(gif, shade_colour(SHADE_FLOOR), AGENT_COLOURS[i], 6);
    }
    const colour inks[] = {COLOUR_PATH, COLOUR_START, COLOUR_GOAL, COLOUR_INK,
                           shade_colour(SHADE_TOO_NEAR)};
    for (size_t i = 0; i < COUNT_OF(inks); i++) {
        gif->colours[gif->colour_count++] = inks[i];
        add_blends(gif, shade_colour(SHADE_FLOOR), inks[i], 12);
        add_blends(gif, shade_colour(SHADE_EXPANDED), inks[i], shown->fleet != NULL ? 0 : 10);
        add_blends(gif, shade_colour(SHADE_FRONTIER), inks[i], 6);
        add_blends(gif, shade_colour(SHADE_WALL), inks[i], 4);
    }
}

static uint8_t number_of(animation *gif, colour wanted) {
    const uint32_t code = colour_code(wanted);
    uint32_t *const cached = &gif->cache[code * 0x9E3779B1U >> (32 - CACHE_BITS)];
    if (*cached >> 8 != code || *cached == 0) {
        *cached = code << 8 | (uint32_t)colour_nearest(gif->colours, gif->colour_count, wanted);
    }
    return (uint8_t)*cached;
}

static int write_bytes(GifFileType *file, const GifByteType *bytes, int count) {
    fwrite(bytes, 1, (size_t)count, file->UserData);
    return count;
}

static bool put_header(animation *gif) {
    GifColorType table[256] = {{0}};
    for (size_t i = 0; i < gif->colour_count; i++) {
        table[i] = (GifColorType){gif->colours[i].red, gif->colours[i].green, gif->colours[i].blue};
    }
    const ColorMapObject map = {.ColorCount = 256, .BitsPerPixel = 8, .Colors = table};
    static const uint8_t loop_forever[] = {1, 0, 0};
    EGifSetGifVersion(gif->file, true);
    return EGifPutScreenDesc(gif->file, gif->frame.width, gif->frame.height, 8, 0, &map) &&
           EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(gif->file, sizeof loop_forever, loop_forever) &&
           EGifPutExtensionTrailer(gif->file);
}

static bool put_frame(animation *gif, const figure *sheet, bool is_first, int32_t centiseconds) {
    const GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                          .DelayTime = centiseconds,
                                          .TransparentColor =
                                              is_first ? NO_TRANSPARENT_COLOR : UNCHANGED};
    GifByteType extension[4];
    const int length = (int)EGifGCBToExtension(&control, extension);
    bool written = figure_paint(sheet, &gif->frame.brush) &&
                   EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, length, extension) &&
                   EGifPutImageDesc(gif->file, 0, 0, sheet->width, sheet->height, false, NULL);
    size_t pixel = 0;
    for (int32_t y = 0; written && y < sheet->height; y++) {
        for (int32_t x = 0; x < sheet->width; x++, pixel++) {
            const uint8_t number = number_of(gif, gif->frame.pixels[pixel]);
            gif->row[x] = !is_first && number == gif->shown[pixel] ? UNCHANGED : number;
            gif->shown[pixel] = number;
        }
        written = EGifPutLine(gif->file, gif->row, sheet->width);
    }
    return written;
}

/* Starts the finished searches again, and finds the most cells that one of them expanded. */
static astar_status rewind_searches(const figure *sheet, uint64_t *longest) {
    astar_status status = ASTAR_OK;
    for (int32_t i = 0; status == ASTAR_OK && i < sheet->count; i++) {
        watched_search *const search = &sheet->panels[i].search;
        if (search->planner != NULL) {
            *longest = MAX(*longest, search->result.expanded);
            /* A time limit would not end the search at the same cell again. */
            search->options.timeout_seconds = 0;
            search->options.max_expansions =
                search->result.outcome == ASTAR_LIMIT ? MAX(search->result.expanded, 1) : 0;
            status = watched_search_begin(search);
        }
    }
    return status;
}

/* All panels expand the same number of cells a frame, so the least work finishes first. */
static astar_status put_frames(animation *gif, const figure *sheet) {
    uint64_t longest = 1;
    astar_status status = rewind_searches(sheet, &longest);
    const uint64_t slice = (longest + MOST_FRAMES - 1) / MOST_FRAMES;
    const int32_t frames = (int32_t)((longest + slice - 1) / slice);
    for (int32_t frame = 0; status == ASTAR_OK; frame++) {
        bool searching = false;
        for (int32_t i = 0; i < sheet->count; i++) {
            searching |= watched_search_is_searching(&sheet->panels[i].search);
        }
        const int32_t delay = searching ? MIN(SEARCH_CENTISECONDS / frames, 50) : HOLD_CENTISECONDS;
        status = put_frame(gif, sheet, frame == 0, delay) ? ASTAR_OK : ASTAR_ERROR_MEMORY;
        if (!searching) {
            break;
        }
        for (int32_t i = 0; status == ASTAR_OK && i < sheet->count; i++) {
            if (watched_search_is_searching(&sheet->panels[i].search)) {
                status = watched_search_step(&sheet->panels[i].search,
                                             frame + 1 < frames ? slice : UINT64_MAX);
            }
        }
    }
    return status;
}

/* A vehicle or a fleet is shown on its way, in place of the search. */
static astar_status put_travel(animation *gif, const figure *sheet) {
    enum {
        FRAME_CENTISECONDS = 5,
        FRAMES_A_TICK = 4,
        MOST_TRAVEL_FRAMES = 160
    };
    scene *const shown = &sheet->panels[0].search.shown;
    const double duration = travel_duration(shown);
    const int32_t frames =
        (int32_t)fmin(duration * (shown->fleet != NULL ? FRAMES_A_TICK : 1), MOST_TRAVEL_FRAMES);
    bool written = true;
    shown->is_moving = true;
    for (int32_t frame = 0; written && frame <= frames; frame++) {
        shown->moment = duration * frame / frames;
        written = put_frame(gif, sheet, frame == 0,
                            frame % frames == 0 ? HOLD_CENTISECONDS / 2 : FRAME_CENTISECONDS);
    }
    return written ? ASTAR_OK : ASTAR_ERROR_MEMORY;
}

static astar_status write_gif(FILE *out, const figure *sheet) {
    int error = 0;
    animation gif = {.file = EGifOpen(out, write_bytes, &error),
                     .frame = canvas_create(sheet->width, sheet->height),
                     .shown = calloc((size_t)sheet->width, (size_t)sheet->height),
                     .row = malloc((size_t)sheet->width)};
    const scene *const shown = &sheet->panels[0].search.shown;
    const bool travels = sheet->count == 1 && travel_duration(shown) > 0;
    choose_colours(&gif, shown);
    const bool ready = gif.file != NULL && gif.frame.pixels != NULL && gif.shown != NULL &&
                       gif.row != NULL && put_header(&gif);
    const astar_status status =
        ready ? (travels ? put_travel : put_frames)(&gif, sheet) : ASTAR_ERROR_MEMORY;
    EGifCloseFile(gif.file, &error);
    free(gif.frame.pixels);
    free(gif.shown);
    free(gif.row);
    return status;
}

const image_format IMAGE_GIF = {.extension = ".gif", .animated = true, .write = write_gif};

#else

const image_format IMAGE_GIF = {.extension = ".gif", .missing_package = "libgif-dev"};

#endif

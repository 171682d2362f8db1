/* The terminal, as the live view needs it. Only its C file knows ncurses. */
#ifndef CLI_VIEW_TERMINAL_H
#define CLI_VIEW_TERMINAL_H

#include "render/palette.h"

typedef enum terminal_palette {
    PALETTE_NONE,
    PALETTE_BASIC, /* eight colours, for characters */
    PALETTE_RICH   /* 256, for backgrounds too */
} terminal_palette;

typedef struct terminal_shape {
    int32_t columns;
    int32_t rows;
    terminal_palette palette;
    bool has_half_blocks;
} terminal_shape;

typedef enum style_flags {
    STYLE_BOLD = 1,
    STYLE_DIM = 2,
    STYLE_REVERSE = 4,
    STYLE_FOREGROUND = 8, /* without these two, the terminal's own colours are used */
    STYLE_BACKGROUND = 16,
    STYLE_UNDERLINE = 32
} style_flags;

typedef struct text_style {
    uint32_t flags;
    colour foreground;
    colour background;
} text_style;

typedef enum input_kind {
    INPUT_NONE, /* the time is up, or the screen needs drawing again */
    INPUT_QUIT, /* a signal, or the terminal is gone */
    INPUT_CHARACTER,
    INPUT_ARROW,
    INPUT_SHIFTED_ARROW,
    INPUT_PRESS,
    INPUT_RIGHT_PRESS,
    INPUT_RELEASE,
    INPUT_MOTION,
    INPUT_WHEEL
} input_kind;

enum {
    CHARACTER_ERASE = '\b',
    CHARACTER_ESCAPE = 27,
    CHARACTER_HALF_BLOCK = 0x2580 /* the upper half */
};

typedef struct input {
    input_kind kind;
    char character;        /* a byte of what was typed */
    astar_point at;        /* the mouse's column and row */
    astar_point direction; /* of an arrow or the wheel */
} input;

/* False after saying why. */
bool terminal_check(void);
bool terminal_open(bool coloured);

/* Restores the terminal. If a signal caused the quit, it is raised again. */
void terminal_close(void);

/* Waits for at most `seconds`; if they are negative, for ever. */
input terminal_read(double seconds);

/* A frame is begun blank, drawn, and then shown. What does not fit is cut off. */
terminal_shape terminal_begin_frame(void);
void terminal_put(astar_point at, uint32_t character, text_style style);
void terminal_write(astar_point at, int32_t width, const char *text, text_style style);
void terminal_show_frame(void);

#endif

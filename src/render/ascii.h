/* Pictures made of characters. */
#ifndef RENDER_ASCII_H
#define RENDER_ASCII_H

#include "render/scene.h"

typedef struct ascii_style {
    int32_t cells_across; /* the block that one character stands for */
    int32_t cells_down;
    bool coloured;
    bool shows_moves; /* links and avoided cells; such a picture does not read back as a map */
} ascii_style;

/* The character for a block with this summary. */
char ascii_glyph(const scene *shown, block area, block_summary summary);

/* What a character stands for, or NULL if it is none of ours. */
const char *ascii_meaning(char glyph);

/* Prints the picture, and sets `used` for each character in it. */
void ascii_print(FILE *out, const scene *shown, ascii_style style, bool used[128]);

/* The characters that a cell takes across, where hexagons are staggered or thin walls stand between
 * cells. It is 1 for a grid with neither. */
int32_t ascii_spread(const scene *shown);

/* Prints such a picture, with every cell. False when out of memory. */
bool ascii_print_spread(FILE *out, const scene *shown, bool coloured, bool used[128]);

/* Prints what each used character means, on one line. */
void ascii_print_legend(FILE *out, const bool used[128], bool coloured);

#endif

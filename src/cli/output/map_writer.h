/* Writing a map so that its walls and costs read back the same. */
#ifndef CLI_OUTPUT_MAP_WRITER_H
#define CLI_OUTPUT_MAP_WRITER_H

#include "cli/args/settings.h"
#include "render/scene.h"

/* The highest cost that a format can hold. */
uint8_t map_format_dearest(output_format format);

/* Writes the scene's grid, which must be its terrain too. Only FORMAT_MAP keeps the ends. */
void map_write(FILE *out, const scene *shown, output_format format, bool coloured);

#endif

/* Grey images, and the maps that they stand for. */
#ifndef FORMATS_IMAGE_H
#define FORMATS_IMAGE_H

#include "formats/input.h"

typedef struct image {
    int32_t width;
    int32_t height;
    uint8_t *grey;
    uint8_t *alpha; /* NULL if the image has none */
    char *path;     /* set for a ROS map's image */
} image;

/* Whether the input starts with an image's signature. */
bool astar_starts_image(input *from);

/* Reads a PGM or PNG. Free it with astar_image_free, also after a failure. */
astar_status astar_image_read(input *from, image *pixels, astar_error *error);
astar_status astar_image_read_pgm(input *from, image *pixels, astar_error *error);
astar_status astar_image_read_png(input *from, image *pixels, astar_error *error);

/* Checks the size from a header, and only then takes the memory. */
astar_status astar_image_allocate(image *pixels, double width, double height, bool has_alpha,
                                  astar_error *error);
void astar_image_free(image *pixels);

typedef enum ros_mode {
    ROS_TRINARY,
    ROS_SCALE,
    ROS_RAW
} ros_mode;

/* The keys of a ROS map's YAML, but for its image. */
typedef struct ros_settings {
    astar_frame frame;
    bool negate;
    double occupied_thresh;
    double free_thresh;
    ros_mode mode;
} ros_settings;

/* These two use up the image's pixels. */
astar_status astar_map_from_bare_image(image *pixels, const astar_read_options *options,
                                       astar_map **map);
astar_status astar_map_from_ros_image(image *pixels, const ros_settings *settings,
                                      const astar_read_options *options, astar_map **map);

/* Parses a ROS map's YAML. The caller frees the name of its image. */
astar_status astar_ros_parse(span text, ros_settings *settings, char **image_name,
                             astar_error *error);

#endif

/* Images as grey levels, and how they become maps. */
#ifndef FORMATS_IMAGE_H
#define FORMATS_IMAGE_H

#include "files/formats/grey.h"
#include "files/formats/input.h"

typedef struct image {
    int32_t width;
    int32_t height;
    uint16_t *grey;
    uint32_t white;
    uint8_t *alpha; /* NULL if the image has none */
    char *path;     /* set for a ROS map's image */

} image;

/* Whether the input starts with the signature of a PNG, JPEG, BMP or PNM image. */
bool astar_starts_image(input *from);

/* Reads any of those, or a TIFF. Free it with astar_image_free, also after a failure. */
astar_status astar_image_read(input *from, image *pixels, astar_error *error);
void astar_image_free(image *pixels, const astar_allocator *memory);

astar_status astar_image_read_pnm(input *from, image *pixels, astar_error *error);
astar_status astar_image_read_png(input *from, image *pixels, astar_error *error);
astar_status astar_image_read_jpeg(input *from, image *pixels, astar_error *error);
astar_status astar_image_read_bmp(input *from, image *pixels, astar_error *error);
astar_status astar_image_read_gdal(input *from, image *pixels, astar_error *error);

/* Checks the size from a header, and only then takes the memory. White is 255 until it is set. */
astar_status astar_image_allocate(input *from, image *pixels, double width, double height,
                                  bool has_alpha, astar_error *error);

typedef enum ros_mode {
    ROS_TRINARY,
    ROS_SCALE,
    ROS_RAW
} ros_mode;

/* The keys of a ROS map's YAML, except `image`. */
typedef struct ros_settings {
    astar_pose origin;
    double resolution;
    bool negate;
    double occupied_thresh;
    double free_thresh;
    ros_mode mode;
} ros_settings;

/* `settings` are NULL for a bare image. */
astar_status astar_map_from_image(const image *pixels, const ros_settings *settings,
                                  const astar_read_options *options, astar_map **map,
                                  astar_error *error);

bool astar_starts_ros_yaml(input *from);

/* Parses a ROS map's YAML, which must be wholly buffered. `image_path` gets the image's name,
 * resolved against the folder of `path`. */
astar_status astar_ros_parse(input *from, const char *path, ros_settings *settings,
                             char **image_path, astar_error *error);

#endif

/* A ROS map's YAML. The image that it names is not opened. */
#include "feed.h"
#include "files/formats/image.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const astar_read_options options = ASTAR_READ_OPTIONS_INIT;
    feed bytes = {"", data, size, SIZE_MAX};
    input *const from = astar_input_create(feed_source(&bytes), &options);
    ros_settings settings = {0};
    char *image_path = NULL;
    astar_error error;
    if (astar_starts_ros_yaml(from) &&
        astar_ros_parse(from, "maps/a.yaml", &settings, &image_path, &error) == ASTAR_OK &&
        !(settings.resolution > 0 && settings.free_thresh <= settings.occupied_thresh)) {
        abort();
    }
    free(image_path);
    astar_input_destroy(from);
    return 0;
}

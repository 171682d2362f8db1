#include "cli/output/picture.h"

#include "cli/messages.h"

#include <string.h>
#include <strings.h>

bool picture_open(picture *wanted, const output_settings *asked) {
    static const image_format *const formats[] = {&IMAGE_PNG, &IMAGE_SVG, &IMAGE_GIF};
    const char *const name = asked->image;
    *wanted = (picture){.scale = (int32_t)asked->scale, .labels = asked->labels};
    if (name == NULL) {
        return true;
    }
    const char *const extension = strrchr(name, '.');
    for (size_t i = 0; extension != NULL && i < COUNT_OF(formats); i++) {
        if (strcasecmp(extension, formats[i]->extension) == 0) {
            wanted->format = formats[i];
        }
    }
    if (wanted->format == NULL) {
        return REFUSE("--image takes a name that ends in .png, .svg or .gif, not '%s'", name);
    }
    if (wanted->format->missing_package != NULL) {
        return REFUSE("this build cannot write %s: install %s and build again, or write an .svg",
                      extension, wanted->format->missing_package);
    }
    return output_open(&wanted->file, name);
}

bool picture_fit(const picture *wanted, figure *sheet) {
    if (wanted->format == NULL) {
        return true;
    }
    sheet->has_values = wanted->labels;
    if (!figure_lay_out(sheet, wanted->scale, wanted->format->animated)) {
        return REFUSE("the picture would be too large: at most %d pixels a side and 2^28 in all; "
                      "use a smaller --scale, or fewer panels",
                      FIGURE_MOST_SIDE);
    }
    if (wanted->labels && !sheet->has_values) {
        say("--labels do not fit: they need %d pixels a cell; use a smaller map, or --scale",
            SMALLEST_LABELLED_CELL);
    }
    for (int32_t i = 0; i < sheet->count; i++) {
        sheet->panels[i].search.keeps_values = sheet->has_values;
    }
    return true;
}

bool picture_write(picture *wanted, const figure *sheet) {
    if (wanted->format == NULL) {
        return true;
    }
    must_work(wanted->format->write(wanted->file.stream, sheet));
    return output_finish(&wanted->file);
}

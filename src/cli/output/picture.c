#include "cli/output/picture.h"

#include "cli/messages.h"

#include <string.h>
#include <strings.h>

bool picture_open(picture *wanted, const settings *asked) {
    static const image_format *const formats[] = {&IMAGE_PNG, &IMAGE_SVG, &IMAGE_GIF};
    const char *const name = asked->given[OPTION_IMAGE];
    *wanted = (picture){0};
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

bool picture_fit(const picture *wanted, const settings *asked, figure *sheet) {
    return wanted->format == NULL ||
           figure_lay_out(sheet, (int32_t)asked->scale, wanted->format->animated) ||
           REFUSE("the picture would be too large: at most %d pixels a side and 2^28 in all; use a "
                  "smaller --scale, or fewer panels",
                  FIGURE_MOST_SIDE);
}

bool picture_write(picture *wanted, const figure *sheet) {
    if (wanted->format == NULL) {
        return true;
    }
    must_work(wanted->format->write(wanted->file.stream, sheet));
    return output_commit(&wanted->file);
}

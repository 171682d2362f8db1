#include "files/formats/input.h"

#include "base/array.h"

input *astar_input_create(astar_source source, const astar_read_options *options) {
    const astar_allocator memory = memory_or_libc(options->allocator);
    input *const made = memory_take(&memory, 1, sizeof *made);
    if (made != NULL) {
        memset(made, 0, offsetof(input, bytes));
        made->source = source;
        made->options = options;
        made->memory = memory;
    }
    return made;
}

void astar_input_destroy(input *from) {
    if (from != NULL) {
        const astar_allocator memory = from->memory;
        memory_free(&memory, from);
    }
}

bool astar_input_starts_with(input *from, const char *signature, size_t length) {
    while (input_buffered(from).length < length && astar_input_buffer_more(from)) {
    }
    return input_buffered(from).length >= length &&
           memcmp(from->bytes + from->start, signature, length) == 0;
}

bool astar_input_read_all(input *from, file_bytes *held, uint64_t wanted) {
    while (held->size < wanted && astar_input_peek_byte(from) != EOF) {
        if (!ARRAY_RESERVE(&from->memory, held->bytes, held->capacity,
                           held->size + INPUT_CAPACITY)) {
            return false;
        }
        held->size += astar_input_take(from, held->bytes + held->size, input_buffered(from).length);
    }
    return true;
}

bool astar_input_buffer_more(input *from) {
    if (from->at_end || from->end == INPUT_CAPACITY) {
        return false;
    }
    const ptrdiff_t count = from->source.read(from->source.context, from->bytes + from->end,
                                              INPUT_CAPACITY - from->end);
    from->error_number = count < 0 ? errno : 0;
    from->at_end = count <= 0;
    from->end += (size_t)MAX(count, 0);
    return count > 0;
}

/* It stops at a Moving AI or ESRI header, so that an oversized map on a pipe is refused at once. */
void astar_input_look_ahead(input *from) {
    while (!span_starts_with(input_buffered(from), "type octile") &&
           !span_starts_with(input_buffered(from), "ncols") && astar_input_buffer_more(from)) {
    }
}

static bool has_byte(input *from) {
    if (from->start < from->end) {
        return true;
    }
    from->start = 0;
    from->end = 0;
    return astar_input_buffer_more(from);
}

static ptrdiff_t take_some(void *context, void *buffer, size_t capacity) {
    input *const from = context;
    if (!has_byte(from)) {
        errno = from->error_number;
        return from->error_number != 0 ? -1 : 0;
    }
    const size_t count = MIN(capacity, from->end - from->start);
    memcpy(buffer, from->bytes + from->start, count);
    from->start += count;
    return (ptrdiff_t)count;
}

size_t astar_input_take(input *from, void *buffer, size_t count) {
    size_t taken = 0;
    while (taken < count && has_byte(from)) {
        taken += (size_t)take_some(from, (char *)buffer + taken, count - taken);
    }
    return taken;
}

int astar_input_take_byte(input *from) {
    return has_byte(from) ? (uint8_t)from->bytes[from->start++] : EOF;
}

int astar_input_peek_byte(input *from) {
    return has_byte(from) ? (uint8_t)from->bytes[from->start] : EOF;
}

astar_source astar_input_rest(input *from) {
    return (astar_source){take_some, from};
}

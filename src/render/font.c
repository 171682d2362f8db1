#include "render/font.h"

/* A glyph is strokes with spaces between. A stroke is points of two digits: x from 0 to 4, and y
 * from 0 (the top of a capital) through 2 (of a small letter) and 7 (the baseline) to 9. The stroke
 * bends toward a point after a ~ without touching it. */
static const char *const GLYPHS[128] = {[' '] = "",
                                        ['0'] = "20~00~0727~47~4020",
                                        ['1'] = "012027 0747",
                                        ['2'] = "01~1020~4042~43~0507 0747",
                                        ['3'] = "01~1020~40~4323~43~4727~1706",
                                        ['4'] = "37300545",
                                        ['5'] = "40000323~43~4727~1706",
                                        ['6'] = "30~0004~0727~47~4323~1304",
                                        ['7'] = "004017",
                                        ['8'] = "23~03~0020~40~4323~03~0727~47~4323",
                                        ['9'] = "17~4743~4020~00~0424~3443",
                                        ['a'] = "1222~424447 4424~04~0727~3746",
                                        ['b'] = "0007 03~1222~42~4727~1706",
                                        ['c'] = "43~3222~02~0727~3746",
                                        ['d'] = "4047 43~3222~02~0727~3746",
                                        ['e'] = "0444~4222~02~072737",
                                        ['f'] = "4030~101217 0333",
                                        ['g'] = "4247~492919 43~3222~02~0626~3645",
                                        ['h'] = "0007 03~1222~424447",
                                        ['i'] = "122227 0747 20",
                                        ['j'] = "123237~391909 30",
                                        ['k'] = "0007 4205 1447",
                                        ['l'] = "002025~2747",
                                        ['m'] = "0207 03~12~222327 23~32~424347",
                                        ['n'] = "0207 03~1222~424447",
                                        ['o'] = "22~02~0727~47~4222",
                                        ['p'] = "0209 03~1222~42~4727~1706",
                                        ['q'] = "4249 43~3222~02~0727~3746",
                                        ['r'] = "1217 14~123242",
                                        ['s'] = "3222~02~0424~44~472707",
                                        ['t'] = "1015~173747 0242",
                                        ['u'] = "0205~0727~3746 4247",
                                        ['v'] = "022742",
                                        ['w'] = "0217243742",
                                        ['x'] = "0247 4207",
                                        ['y'] = "0227 4227~1909",
                                        ['z'] = "02420747",
                                        ['A'] = "072047 1535",
                                        ['B'] = "230300 0020~40~4323~43~47270703",
                                        ['C'] = "41~3020~00~0727~3746",
                                        ['D'] = "000717~47~401000",
                                        ['E'] = "40000747 0333",
                                        ['F'] = "400007 0333",
                                        ['G'] = "41~3020~00~0727~474424",
                                        ['H'] = "0007 4047 0343",
                                        ['I'] = "0040 2027 0747",
                                        ['J'] = "204045~4727~1706",
                                        ['K'] = "0007 4004 1347",
                                        ['L'] = "000747",
                                        ['M'] = "0700244047",
                                        ['N'] = "07004740",
                                        ['O'] = "20~0003 03~0727~4743~4020",
                                        ['P'] = "070020~40~442404",
                                        ['Q'] = "20~00~0727~47~4020 2548",
                                        ['R'] = "070020~40~442404 2447",
                                        ['S'] = "41~3020~00~0323~44~4727~1706",
                                        ['T'] = "0040 2027",
                                        ['U'] = "0005~0727~474540",
                                        ['V'] = "002740",
                                        ['W'] = "0017233740",
                                        ['X'] = "0047 4007",
                                        ['Y'] = "002440 2427",
                                        ['Z'] = "00400747",
                                        ['.'] = "27",
                                        [','] = "2719",
                                        [':'] = "23 27",
                                        ['-'] = "1434",
                                        ['_'] = "0848",
                                        ['/'] = "4008",
                                        ['('] = "30~0438",
                                        [')'] = "10~4418",
                                        ['+'] = "0444 2226",
                                        ['='] = "0343 0545",
                                        ['\\'] = "0048",
                                        ['\''] = "2022",
                                        ['?'] = "01~1020~40~43~2325 27"};

enum {
    MOST_POINTS = 96,
    CURVE_PIECES = 4
};

typedef struct pen {
    pixel_point origin;
    double unit;
} pen;

static pixel_point point_at(pen summary, const char *digits) {
    return (pixel_point){summary.origin.x + (digits[0] - '0') * summary.unit * 1.04,
                         summary.origin.y + (digits[1] - '7') * summary.unit};
}

static pixel_point between(pixel_point from, pixel_point to, double share) {
    return (pixel_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

/* Turns the stroke at `*code` into points, and moves past it. */
static size_t trace_stroke(pen summary, const char **code, pixel_point points[MOST_POINTS]) {
    size_t count = 0;
    const char *next = *code;
    for (; *next != '\0' && *next != ' '; next += 2) {
        if (*next != '~' || count == 0) {
            points[count++] = point_at(summary, next);
            continue;
        }
        const pixel_point from = points[count - 1];
        const pixel_point bend = point_at(summary, ++next);
        const pixel_point to = next[2] == '~' ? between(bend, point_at(summary, next + 3), 0.5)
                                              : point_at(summary, next + 2);
        for (int32_t piece = 1; piece <= CURVE_PIECES; piece++) {
            const double share = (double)piece / CURVE_PIECES;
            points[count++] = between(between(from, bend, share), between(bend, to, share), share);
        }
    }
    *code = *next == ' ' ? next + 1 : next;
    return count;
}

void font_write(painter *brush, pixel_point origin, double size, colour ink, const char *text) {
    pen summary = {{origin.x + size / 20, origin.y - size / 20}, size / 10.5};
    for (const uint8_t *byte = (const uint8_t *)text; *byte != '\0'; byte++) {
        if ((*byte & 0xC0) == 0x80) {
            continue; /* the rest of a UTF-8 character */
        }
        const char *code = *byte < 128 && GLYPHS[*byte] != NULL ? GLYPHS[*byte] : GLYPHS['?'];
        while (*code != '\0') {
            pixel_point points[MOST_POINTS];
            const size_t count = trace_stroke(summary, &code, points);
            brush->line(brush, points, count, size / (count > 1 ? 12 : 6), ink);
        }
        summary.origin.x += TEXT_ADVANCE * size;
    }
}

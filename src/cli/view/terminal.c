#include "cli/view/terminal.h"

#include "cli/messages.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

/* ncurses asks only for clicks. These ask for the mouse's motion too. */
#define MOTION_ON "\033[?1003h"
#define MOTION_OFF "\033[?1003l"

/* Clicks are not asked for. Otherwise ncurses would merge a quick press and release into one. */
#define MOUSE_EVENTS                                                                               \
    (BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON3_PRESSED | BUTTON3_RELEASED | BUTTON4_PRESSED |   \
     BUTTON5_PRESSED | REPORT_MOUSE_POSITION)

enum {
    FIRST_RICH_COLOUR = 16,
    RICH_COLOURS = 240,
    MAX_MOUSE_EVENTS = 8 /* the length of the queue in ncurses */
};

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP};

static struct {
    SCREEN *screen;
    FILE *keyboard;
    terminal_palette palette;
    bool has_mouse;
    MEVENT mouse_events[MAX_MOUSE_EVENTS]; /* not yet read, the newest first */
    size_t mouse_event_count;
    sigset_t waiting_mask; /* signals are let in only while it waits, so none is missed */
    colour rich[RICH_COLOURS];
} terminal;

static volatile sig_atomic_t caught_signal;

static void catch_signal(int number) {
    caught_signal = number;
}

static void report_motion(bool wanted) {
    if (terminal.has_mouse) {
        fputs(wanted ? MOTION_ON : MOTION_OFF, stdout);
        fflush(stdout);
    }
}

static void leave_screen(void) {
    if (terminal.screen != NULL) {
        report_motion(false);
        endwin();
    }
}

/* The colours that xterm's numbers from 16 on stand for: a cube, then greys. */
static void list_rich_colours(void) {
    static const uint8_t levels[] = {0, 95, 135, 175, 215, 255};
    for (size_t i = 0; i < RICH_COLOURS; i++) {
        const uint8_t grey = (uint8_t)(8 + 10 * (i - 216));
        terminal.rich[i] = i < 216 ? (colour){levels[i / 36], levels[i / 6 % 6], levels[i % 6]}
                                   : (colour){grey, grey, grey};
    }
}

static void hold_signals(void) {
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGWINCH);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        sigaddset(&held, SIGNALS[i]);
        sigaction(SIGNALS[i], &(struct sigaction){.sa_handler = catch_signal}, NULL);
    }
    sigprocmask(SIG_BLOCK, &held, &terminal.waiting_mask);
}

bool terminal_check(void) {
    return isatty(STDOUT_FILENO) ||
           REFUSE("astar view needs a terminal; for a picture or an animation, use astar plan or "
                  "compare with --image FILE");
}

bool terminal_open(bool coloured) {
    setlocale(LC_CTYPE, "");
    terminal.keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "r");
    hold_signals();
    terminal.screen = terminal.keyboard != NULL ? newterm(NULL, stdout, terminal.keyboard) : NULL;
    if (terminal.screen == NULL || tigetstr("cup") == NULL) {
        terminal_close();
        return REFUSE("astar view cannot drive this terminal (check TERM); astar plan --image FILE "
                      "needs none");
    }
    at_quick_exit(leave_screen);
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    set_escdelay(50);
    curs_set(0);
    mouseinterval(0);
    terminal.has_mouse = mousemask(MOUSE_EVENTS, NULL) != 0;
    report_motion(true);
    if (coloured && has_colors() && start_color() == OK && use_default_colors() == OK) {
        terminal.palette = COLORS == 256 && COLOR_PAIRS > 256 ? PALETTE_RICH : PALETTE_BASIC;
        list_rich_colours();
    }
    return true;
}

void terminal_close(void) {
    leave_screen();
    if (terminal.screen != NULL) {
        delscreen(terminal.screen);
        terminal.screen = NULL;
    }
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        signal(SIGNALS[i], SIG_DFL);
    }
    sigprocmask(SIG_SETMASK, &terminal.waiting_mask, NULL);
    if (caught_signal != 0) {
        raise(caught_signal);
    }
}

/* One KEY_MOUSE stands for all events that arrived together, and getmouse gives the newest
 * first. */
static void collect_mouse_events(void) {
    while (terminal.mouse_event_count < MAX_MOUSE_EVENTS &&
           getmouse(&terminal.mouse_events[terminal.mouse_event_count]) == OK) {
        terminal.mouse_event_count++;
    }
}

static input next_mouse_event(void) {
    if (terminal.mouse_event_count == 0) {
        return (input){0};
    }
    const MEVENT event = terminal.mouse_events[--terminal.mouse_event_count];
    input read = {.kind = INPUT_MOTION, .at = {event.x, event.y}};
    if ((event.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED)) != 0) {
        read.kind = INPUT_WHEEL;
        read.direction.y = (event.bstate & BUTTON4_PRESSED) != 0 ? -1 : 1;
    } else if ((event.bstate & BUTTON1_PRESSED) != 0) {
        read.kind = INPUT_PRESS;
    } else if ((event.bstate & BUTTON3_PRESSED) != 0) {
        read.kind = INPUT_RIGHT_PRESS;
    } else if ((event.bstate & BUTTON1_RELEASED) != 0) {
        read.kind = INPUT_RELEASE;
    }
    return read;
}

static input translate(int key) {
    static const int arrows[] = {KEY_LEFT,  KEY_RIGHT,  KEY_UP, KEY_DOWN,
                                 KEY_SLEFT, KEY_SRIGHT, KEY_SR, KEY_SF};
    static const astar_point directions[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (size_t i = 0; i < COUNT_OF(arrows); i++) {
        if (key == arrows[i]) {
            return (input){.kind = i < 4 ? INPUT_ARROW : INPUT_SHIFTED_ARROW,
                           .direction = directions[i % 4]};
        }
    }
    if (key == KEY_MOUSE) {
        collect_mouse_events();
        return next_mouse_event();
    }
    if (key == KEY_BACKSPACE || key == 127 || key == KEY_ENTER) {
        return (input){.kind = INPUT_CHARACTER,
                       .character = key == KEY_ENTER ? '\n' : CHARACTER_ERASE};
    }
    return (input){.kind = key > 0 && key < 256 ? INPUT_CHARACTER : INPUT_NONE,
                   .character = (char)key};
}

static void suspend(void) {
    caught_signal = 0;
    leave_screen();
    raise(SIGSTOP);
    refresh();
    report_motion(true);
}

input terminal_read(double seconds) {
    if (terminal.mouse_event_count > 0) {
        return next_mouse_event();
    }
    int key = getch();
    if (key == ERR) {
        const struct timespec wait = {(time_t)seconds,
                                      (long)((seconds - (double)(time_t)seconds) * 1e9)};
        struct pollfd keyboard = {.fd = fileno(terminal.keyboard), .events = POLLIN};
        ppoll(&keyboard, 1, seconds < 0 ? NULL : &wait, &terminal.waiting_mask);
        if (caught_signal == SIGTSTP) {
            suspend();
        }
        if (caught_signal != 0 || (keyboard.revents & (POLLHUP | POLLERR | POLLNVAL)) != 0) {
            return (input){.kind = INPUT_QUIT};
        }
        key = getch();
    }
    return translate(key);
}

terminal_shape terminal_begin_frame(void) {
    erase();
    return (terminal_shape){COLS, LINES, terminal.palette,
                            terminal.palette == PALETTE_RICH &&
                                strcmp(nl_langinfo(CODESET), "UTF-8") == 0};
}

static int colour_number(colour wanted) {
    if (colour_code(wanted) == colour_code(COLOUR_PATH)) {
        return COLOR_GREEN;
    }
    if (terminal.palette == PALETTE_RICH) {
        return FIRST_RICH_COLOUR + (int)colour_nearest(terminal.rich, RICH_COLOURS, wanted);
    }
    /* Our colour for each of the terminal's eight, in its order. For black and white we use its
     * defaults. */
    const colour basic[] = {COLOUR_INK,
                            COLOUR_GOAL,
                            COLOUR_PATH,
                            shade_colour(SHADE_FRONTIER),
                            COLOUR_START,
                            shade_colour(SHADE_TOO_NEAR),
                            shade_colour(SHADE_EXPANDED),
                            COLOUR_PAPER};
    const int number = (int)colour_nearest(basic, COUNT_OF(basic), wanted);
    return number == COLOR_BLACK || number == COLOR_WHITE ? -1 : number;
}

void terminal_put(astar_point at, uint32_t character, text_style style) {
    int pair = 0;
    if (terminal.palette != PALETTE_NONE &&
        (style.flags & (STYLE_FOREGROUND | STYLE_BACKGROUND)) != 0) {
        pair = alloc_pair(
            (style.flags & STYLE_FOREGROUND) != 0 ? colour_number(style.foreground) : -1,
            (style.flags & STYLE_BACKGROUND) != 0 ? colour_number(style.background) : -1);
        pair = MAX(pair, 0);
    }
    const attr_t attributes = ((style.flags & STYLE_BOLD) != 0 ? A_BOLD : 0) |
                              ((style.flags & STYLE_DIM) != 0 ? A_DIM : 0) |
                              ((style.flags & STYLE_UNDERLINE) != 0 ? A_UNDERLINE : 0) |
                              ((style.flags & STYLE_REVERSE) != 0 ? A_REVERSE : 0);
    const wchar_t text[] = {(wchar_t)character, L'\0'};
    cchar_t cell;
    setcchar(&cell, text, attributes, 0, &pair);
    mvadd_wch(at.y, at.x, &cell);
}

void terminal_write(astar_point at, int32_t width, const char *text, text_style style) {
    wchar_t wide[MESSAGE_SIZE] = {0};
    mbstowcs(wide, text, COUNT_OF(wide) - 1);
    const int32_t end = MIN(at.x + width, COLS);
    for (const wchar_t *next = wide; *next != L'\0' && at.x + wcwidth(*next) <= end; next++) {
        if (wcwidth(*next) > 0) {
            terminal_put(at, (uint32_t)*next, style);
            at.x += wcwidth(*next);
        }
    }
}

void terminal_show_frame(void) {
    refresh();
}

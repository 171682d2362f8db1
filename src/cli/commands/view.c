/* astar view: the search, live. */
#include "cli/commands/commands.h"

#ifdef HAVE_NCURSES

#include "base/clock.h"
#include "cli/view/screen.h"

#include <stdlib.h>

#define FRAME_SECONDS (1.0 / 30)

static bool is_running(const session *live) {
    return session_is_searching(live) && (!live->paused || live->at_full_speed);
}

/* While nothing runs, it sleeps until there is input. */
static void watch(screen *view) {
    session *const live = &view->live;
    double last_frame = clock_seconds();
    while (view->mode != MODE_DONE) {
        screen_draw(view);
        const bool was_running = is_running(live);
        const double wait =
            live->at_full_speed ? 0 : MAX(0, last_frame + FRAME_SECONDS - clock_seconds());
        input event = terminal_read(was_running ? wait : -1);
        const double draw_by = clock_seconds() + FRAME_SECONDS;
        while (event.kind != INPUT_NONE) {
            controls_handle(view, event);
            event = view->mode != MODE_DONE && clock_seconds() < draw_by ? terminal_read(0)
                                                                         : (input){0};
        }
        const double now = clock_seconds();
        if (is_running(live)) {
            session_advance(live, was_running ? MIN(now - last_frame, 0.25) : 0);
        }
        last_frame = now;
    }
}

static screen *shown_screen;

/* Messages are shown on the screen, which a fatal error clears. So its message is printed again. */
static void repeat_last_message(void) {
    messages_divert(NULL);
    if (shown_screen != NULL) {
        say("%s", shown_screen->message);
    }
}

exit_status command_view(const settings *asked) {
    if (!terminal_check()) {
        return EXIT_BAD_INPUT;
    }
    screen *const view = must_have(calloc(1, sizeof *view));
    at_quick_exit(repeat_last_message);
    const bool ready = session_open(&view->live, asked) && terminal_open(asked->output.coloured);
    if (ready) {
        shown_screen = view;
        view->cursor = view->live.query.starts.cells[0];
        snprintf(view->file_name, sizeof view->file_name, "map.txt");
        messages_divert(view->message);
        watch(view);
        messages_divert(NULL);
        shown_screen = NULL;
        terminal_close();
    }
    session_close(&view->live);
    free(view);
    return ready ? EXIT_DONE : EXIT_BAD_INPUT;
}

#else

exit_status command_view(const settings *asked) {
    (void)asked;
    say("this build has no live view: install libncurses-dev and build again, or use astar plan "
        "--image FILE.svg");
    return EXIT_BAD_INPUT;
}

#endif

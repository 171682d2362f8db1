#include "cli/output/file.h"

#include "cli/messages.h"
#include "cli/overwrite_guard.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The unfinished files, where a signal's handler can find them. */
static char drafts[2][PATH_MAX + 32];

static void remove_drafts(void) {
    for (size_t i = 0; i < COUNT_OF(drafts); i++) {
        if (drafts[i][0] != '\0') {
            unlink(drafts[i]);
        }
    }
}

static bool has_drafts(void) {
    return drafts[0][0] != '\0' || drafts[1][0] != '\0';
}

/* 0; or IN_LINE while a line is being written; or the signal that came meanwhile. */
enum {
    IN_LINE = -1
};
static atomic_int writing;
static bool pipe_is_fatal;

static void end_by(int number) {
    remove_drafts();
    signal(number, SIG_DFL);
    raise(number);
}

/* If the line's reader is stuck, an alarm ends the wait. */
static void on_fatal_signal(int number) {
    int state = IN_LINE;
    if (atomic_compare_exchange_strong(&writing, &state, number)) {
        alarm(1);
    } else {
        end_by(state > 0 ? state : number);
    }
}

static void handle_fatal_signals(void) {
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM};
    static bool is_done;
    if (is_done) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        struct sigaction now;
        if (sigaction(fatal[i], NULL, &now) == 0 && now.sa_handler == SIG_DFL) {
            sigaction(fatal[i],
                      &(struct sigaction){.sa_handler = on_fatal_signal, .sa_flags = SA_RESTART},
                      NULL);
        }
    }
    pipe_is_fatal = signal(SIGPIPE, SIG_IGN) == SIG_DFL;
    is_done = at_quick_exit(remove_drafts) == 0;
}

void must_flush(void) {
    static int fault;
    if ((fflush(stdout) != 0 || ferror(stdout)) && fault == 0) {
        fault = errno != 0 ? errno : EIO;
    }
    if (fault == 0 || has_drafts()) {
        return;
    }
    /* A closed pipe is no news, also where its signal is ignored. */
    if (fault != EPIPE) {
        say("cannot write the output: %s", strerror(fault));
    } else if (pipe_is_fatal) {
        end_by(SIGPIPE);
    }
    quick_exit(EXIT_BAD_INPUT);
}

/* A pipe takes a short piece whole or not at all, so that even the alarm cuts no short line. */
void output_lines(const char *text, size_t length) {
    handle_fatal_signals();
    for (const char *const end = text + length; text < end;) {
        const size_t left = (size_t)(end - text);
        const char *last = memrchr(text, '\n', MIN(left, PIPE_BUF));
        last = last != NULL ? last : memchr(text, '\n', left);
        const size_t piece = last != NULL ? (size_t)(last - text) + 1 : left;
        writing = IN_LINE;
        fwrite(text, 1, piece, stdout);
        must_flush();
        const int state = atomic_exchange(&writing, 0);
        if (state > 0) {
            end_by(state);
        }
        text += piece;
    }
}

static bool same_inode(const struct stat *first, const struct stat *second) {
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

bool same_file(const char *first, const char *second) {
    struct stat one;
    struct stat other;
    return strcmp(first, second) == 0 ||
           (stat(first, &one) == 0 && stat(second, &other) == 0 && same_inode(&one, &other));
}

static FILE *open_draft(output_file *file, const struct stat *existing) {
    if (existing == NULL) {
        if (snprintf(file->target, sizeof file->target, "%s", file->name) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return NULL;
        }
    } else if (access(file->name, W_OK) != 0 || realpath(file->name, file->target) == NULL) {
        return NULL;
    }
    handle_fatal_signals();
    const char *const slash = strrchr(file->target, '/');
    file->draft = drafts[drafts[0][0] != '\0'];
    snprintf(file->draft, sizeof drafts[0], "%.*s.astar-XXXXXX",
             slash != NULL ? (int)(slash - file->target) + 1 : 0, file->target);
    const int descriptor = mkstemp(file->draft);
    if (descriptor < 0) {
        return NULL;
    }
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, existing != NULL ? existing->st_mode & 0777 : 0666 & ~mask);
    return must_have(fdopen(descriptor, "wb"));
}

static bool fail(output_file *file) {
    say("cannot write %s: %s", file->name, strerror(errno));
    output_abandon(file);
    return false;
}

static bool is_open_as(const struct stat *file, int descriptor) {
    struct stat opened;
    return fstat(descriptor, &opened) == 0 && same_inode(file, &opened);
}

bool is_standard_output(const char *name) {
    struct stat there;
    const bool exists =
        (strcmp(name, "-") == 0 ? fstat(STDIN_FILENO, &there) : stat(name, &there)) == 0;
    return exists && S_ISREG(there.st_mode) && is_open_as(&there, STDOUT_FILENO);
}

/* A file that the shell opened for us may be one to append to, so it is not opened again. */
static int descriptor_of(const char *name, const struct stat *there) {
    const bool is_numbered =
        strncmp(name, "/dev/fd/", 8) == 0 || strncmp(name, "/proc/self/fd/", 14) == 0;
    const int descriptor =
        is_numbered ? (int)strtol(strrchr(name, '/') + 1, NULL, 10) : STDERR_FILENO;
    return is_open_as(there, descriptor) ? descriptor : -1;
}

bool output_open_confirmed(output_file *file, const char *name) {
    *file = (output_file){.name = name};
    struct stat there;
    const bool exists = stat(name, &there) == 0;
    if (strcmp(name, "-") == 0 || (exists && is_open_as(&there, STDOUT_FILENO))) {
        file->stream = stdout;
    } else if (exists && descriptor_of(name, &there) >= 0) {
        const int copy = dup(descriptor_of(name, &there));
        file->stream = copy >= 0 ? fdopen(copy, "wb") : NULL;
    } else if (*name == '\0' || (exists && !S_ISREG(there.st_mode))) {
        file->stream = fopen(name, "wb");
    } else {
        file->stream = open_draft(file, exists ? &there : NULL);
    }
    return file->stream != NULL || fail(file);
}

bool output_open(output_file *file, const char *name) {
    if (strcmp(name, "-") != 0) {
        guard_check_output(name);
    }
    return output_open_confirmed(file, name);
}

bool output_commit(output_file *file) {
    if (file->stream == stdout) {
        must_flush();
        file->stream = NULL;
        return true;
    }
    if (fflush(file->stream) != 0 || ferror(file->stream) ||
        (file->draft != NULL &&
         (fsync(fileno(file->stream)) != 0 || rename(file->draft, file->target) != 0))) {
        return fail(file);
    }
    output_abandon(file);
    return true;
}

void output_abandon(output_file *file) {
    if (file->stream != NULL && file->stream != stdout) {
        fclose(file->stream);
    }
    if (file->draft != NULL) {
        unlink(file->draft);
        file->draft[0] = '\0';
    }
    file->stream = NULL;
    file->draft = NULL;
}

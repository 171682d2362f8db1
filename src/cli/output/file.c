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
static char temporaries[2][PATH_MAX + 32];

static void remove_temporaries(void) {
    for (size_t i = 0; i < COUNT_OF(temporaries); i++) {
        if (temporaries[i][0] != '\0') {
            unlink(temporaries[i]);
        }
    }
}

static bool has_temporaries(void) {
    return temporaries[0][0] != '\0' || temporaries[1][0] != '\0';
}

/* `writing` is IN_LINE while a line is being written, and otherwise 0. A fatal signal that arrives
 * during a line stores its number there, and takes effect when the line is complete. */
enum {
    IN_LINE = -1
};
static atomic_int writing;
static bool pipe_is_fatal;

static void die_of_signal(int number) {
    remove_temporaries();
    signal(number, SIG_DFL);
    raise(number);
}

/* If nothing reads the output, the line is never completed. An alarm then ends the program. */
static void on_fatal_signal(int number) {
    int state = IN_LINE;
    if (atomic_compare_exchange_strong(&writing, &state, number)) {
        alarm(1);
    } else {
        die_of_signal(state > 0 ? state : number);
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
    is_done = at_quick_exit(remove_temporaries) == 0;
}

void must_flush(void) {
    static int problem;
    if ((fflush(stdout) != 0 || ferror(stdout)) && problem == 0) {
        problem = errno != 0 ? errno : EIO;
    }
    if (problem == 0 || has_temporaries()) {
        return;
    }
    /* A closed pipe, as after `| head`, needs no message. */
    if (problem != EPIPE) {
        say("cannot write the output: %s", strerror(problem));
    } else if (pipe_is_fatal) {
        die_of_signal(SIGPIPE);
    }
    quick_exit(EXIT_BAD_INPUT);
}

/* A pipe takes up to PIPE_BUF bytes whole or not at all, so even the alarm cannot cut a short
 * line. */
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
            die_of_signal(state);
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

static FILE *open_temporary(output_file *file, const struct stat *existing) {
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
    file->temporary = temporaries[temporaries[0][0] != '\0'];
    snprintf(file->temporary, sizeof temporaries[0], "%.*s.astar-XXXXXX",
             slash != NULL ? (int)(slash - file->target) + 1 : 0, file->target);
    const int descriptor = mkstemp(file->temporary);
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

bool input_is_standard_output(const char *name) {
    struct stat status;
    const bool exists =
        (strcmp(name, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(name, &status)) == 0;
    return exists && S_ISREG(status.st_mode) && is_open_as(&status, STDOUT_FILENO);
}

bool names_standard_output(const char *name) {
    struct stat status;
    return strcmp(name, "-") == 0 ||
           (stat(name, &status) == 0 && is_open_as(&status, STDOUT_FILENO));
}

/* If the shell has opened this file for us, we use its descriptor, which may be set to append. */
static int descriptor_of(const char *name, const struct stat *status) {
    const bool is_numbered =
        strncmp(name, "/dev/fd/", 8) == 0 || strncmp(name, "/proc/self/fd/", 14) == 0;
    const int descriptor =
        is_numbered ? (int)strtol(strrchr(name, '/') + 1, NULL, 10) : STDERR_FILENO;
    return is_open_as(status, descriptor) ? descriptor : -1;
}

bool output_open_confirmed(output_file *file, const char *name) {
    *file = (output_file){.name = name};
    struct stat status;
    const bool exists = stat(name, &status) == 0;
    if (names_standard_output(name)) {
        file->stream = stdout;
    } else if (exists && descriptor_of(name, &status) >= 0) {
        const int copy = dup(descriptor_of(name, &status));
        file->stream = copy >= 0 ? fdopen(copy, "wb") : NULL;
    } else if (*name == '\0' || (exists && !S_ISREG(status.st_mode))) {
        file->stream = fopen(name, "wb");
    } else {
        file->stream = open_temporary(file, exists ? &status : NULL);
    }
    return file->stream != NULL || fail(file);
}

bool output_open(output_file *file, const char *name) {
    if (strcmp(name, "-") != 0) {
        guard_check_output(name);
    }
    return output_open_confirmed(file, name);
}

bool output_finish(output_file *file) {
    if (file->stream == stdout) {
        must_flush();
    }
    return file->stream == NULL || file->stream == stdout ||
           (fflush(file->stream) == 0 && !ferror(file->stream) &&
            (file->temporary == NULL || fsync(fileno(file->stream)) == 0)) ||
           fail(file);
}

bool output_commit(output_file *file) {
    if (!output_finish(file)) {
        return false;
    }
    if (file->temporary != NULL && rename(file->temporary, file->target) != 0) {
        return fail(file);
    }
    output_abandon(file);
    return true;
}

void output_abandon(output_file *file) {
    if (file->stream != NULL && file->stream != stdout) {
        fclose(file->stream);
    }
    if (file->temporary != NULL) {
        unlink(file->temporary);
        file->temporary[0] = '\0';
    }
    file->stream = NULL;
    file->temporary = NULL;
}

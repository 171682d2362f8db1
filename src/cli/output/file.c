#include "cli/output/file.h"

#include "cli/messages.h"

#include <errno.h>
#include <signal.h>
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

static void remove_drafts_and_end(int number) {
    remove_drafts();
    signal(number, SIG_DFL);
    raise(number);
}

static void guard_drafts(void) {
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    static bool guarded;
    for (size_t i = 0; !guarded && i < COUNT_OF(fatal); i++) {
        struct sigaction now;
        if (sigaction(fatal[i], NULL, &now) == 0 && now.sa_handler == SIG_DFL) {
            signal(fatal[i], remove_drafts_and_end);
        }
    }
    guarded = guarded || at_quick_exit(remove_drafts) == 0;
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
    guard_drafts();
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

bool output_open(output_file *file, const char *name) {
    *file = (output_file){.name = name};
    struct stat there;
    struct stat standard;
    const bool exists = stat(name, &there) == 0;
    if (strcmp(name, "-") == 0 ||
        (exists && fstat(STDOUT_FILENO, &standard) == 0 && same_inode(&there, &standard))) {
        file->stream = stdout;
    } else if (*name == '\0' || (exists && !S_ISREG(there.st_mode))) {
        file->stream = fopen(name, "wb");
    } else {
        file->stream = open_draft(file, exists ? &there : NULL);
    }
    return file->stream != NULL || fail(file);
}

bool output_commit(output_file *file) {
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

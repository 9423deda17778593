#include "workers.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define SHOW_EVERY_NANOSECONDS 100000000

/* In memory that all the processes share. */
struct board {
    _Atomic size_t next;
    _Atomic bool stop;
    struct result results[];
};

size_t count_outcome(const struct batch *batch, enum outcome outcome)
{
    size_t count = 0;
    for (size_t i = 0; i < batch->count; i++)
        count += batch->results[i].outcome == outcome;
    return count;
}

/* Ctrl-C stays blocked here: a worker finishes its kernel, and so leaves no file half done. */
static void work(const struct batch *batch, struct board *board)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (size_t i; !board->stop && (i = atomic_fetch_add(&board->next, 1)) < batch->count;) {
        struct result *result = &board->results[i];
        result->worker = getpid();
        const enum outcome outcome = batch->run(batch, &batch->jobs[i]);
        if (outcome == FAILED)
            (void)snprintf(result->error, sizeof result->error, "%s", rtcblas_last_error());
        result->outcome = outcome;
    }
    _exit(0);
}

static bool start_worker(const struct batch *batch, struct board *board)
{
    const pid_t child = fork();
    if (child == 0)
        work(batch, board);
    return child > 0;
}

/* A compiler that crashes fails its own job and no other. Returns whether there was one. */
static bool blame(const struct batch *batch, pid_t worker, int status)
{
    for (size_t i = 0; i < batch->count; i++) {
        struct result *result = &batch->results[i];
        if (result->worker != worker || result->outcome != NOT_RUN)
            continue;
        (void)snprintf(result->error, sizeof result->error, "the compiler's process ended: %s",
                       WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it called exit");
        result->outcome = FAILED;
        return true;
    }
    return false;
}

int run_batch(struct batch *batch, unsigned workers)
{
    struct board *board = mmap(NULL, sizeof *board + batch->count * sizeof(struct result),
                               PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (board == MAP_FAILED)
        return -1;
    batch->results = board->results;

    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGINT);
    sigaddset(&awaited, SIGTERM);
    sigprocmask(SIG_BLOCK, &awaited, NULL);
    (void)fflush(NULL);

    size_t running = 0;
    while (running < workers && running < batch->count && start_worker(batch, board))
        running++;
    if (running == 0 && batch->count > 0)
        return -1;

    int interruption = 0;
    while (running > 0) {
        const int got = sigtimedwait(&awaited, NULL, &(struct timespec){0, SHOW_EVERY_NANOSECONDS});
        if (got == SIGINT || got == SIGTERM) {
            if (interruption) /* a second one does not wait; the workers die with this process */
                break;
            interruption = got;
            board->stop = true;
        }
        int status = 0;
        for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
            running -= !(blame(batch, ended, status) && start_worker(batch, board));
        batch->show(batch);
    }
    return interruption;
}

// A fork server for any program that is linked dynamically. `run/src/unix/warm/server.rs` has the protocol.
//
// It is preloaded or linked in, and takes over when the libraries are ready: before any of the
// program's own code, its static initialisers included. Each fork returns from here into all of that.

#define _DEFAULT_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static const long long MILLION = 1000000;

// The constructor and the destructor of `std::ios_base::Init`, if the program has libstdc++.
extern void open_streams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void flush_streams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));

static long long microseconds(struct timeval time) {
    return time.tv_sec * MILLION + time.tv_usec;
}

static void reply(int replies, int status, const struct rusage *usage) {
    char line[64];
    long long cpu = microseconds(usage->ru_utime) + microseconds(usage->ru_stime);
    int length = snprintf(line, sizeof line, "%d %lld %ld\n", status, cpu, usage->ru_maxrss);
    if (write(replies, line, (size_t)length) != length) {
        _exit(1);
    }
}

// The fork is made ahead of its order, while the judge is busy with other things.
static void await_order(int orders) {
    char line[32] = {0};
    if (read(orders, line, sizeof line - 1) <= 0) {
        _exit(1);
    }
    // By hand, since `atoll` would bring two more pages of the C library into every fork.
    long long cpu = 0;
    for (const char *digit = line; *digit >= '0'; digit++) {
        cpu = cpu * 10 + (*digit - '0');
    }
    struct itimerval timer = {.it_value = {.tv_sec = cpu / MILLION, .tv_usec = cpu % MILLION}};
    setitimer(ITIMER_PROF, &timer, NULL);
}

__attribute__((constructor(102))) static void serve(void) {
    const char *files = getenv("JUDGE_SERVER");
    if (files == NULL) {
        return;
    }
    char *rest = NULL;
    int orders = (int)strtol(files, &rest, 10);
    int replies = (int)strtol(rest, NULL, 10);
    unsetenv("JUDGE_SERVER");
    unsetenv("LD_PRELOAD");
    unsetenv("LD_BIND_NOW");

    // Setting up `cin`, `cout` and their locale is a fifth of a small run, and is done only once.
    if (open_streams != NULL && flush_streams != NULL) {
        char counter = 0;
        open_streams(&counter);
        flush_streams(&counter);
    }

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    reply(replies, 0, &usage);
    for (;;) {
        pid_t run = fork();
        if (run == 0) {
            close(replies);
            await_order(orders);
            close(orders);
            return;
        }
        int status = 0;
        if (run < 0 || wait4(run, &status, 0, &usage) < 0) {
            _exit(1);
        }
        reply(replies, WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), &usage);
    }
}

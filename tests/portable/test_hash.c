/* Every path and thread count gives the recorded hash. This program needs only libc and
 * libtrueshape-core, so that it can be built for other platforms too. */
#include "portable/questions.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef __wasm__
#include <pthread.h>
#endif

/* It changes with any answer. When a shape or a rule is changed on purpose, put here the value
 * that this program prints. */
#define RECORDED_HASH UINT64_C(0x1f1db736e47a3b43)

enum { FEWEST_OF_A_KIND = 50 };

static uint32_t shared_batches;

typedef struct share {
    ts_job_fn *job;
    void *argument;
    size_t first, count;
} share;

static void *run_alternate_jobs(void *argument)
{
    const share *jobs = argument;
    for (size_t i = jobs->first; i < jobs->count; i += 2)
        jobs->job(jobs->argument, i);
    return NULL;
}

/* WebAssembly has no threads, so there the jobs only run out of order. */
static void run_on_two_threads(void *user, uint32_t threads, size_t count, ts_job_fn *job,
                               void *argument)
{
    share even = {job, argument, 0, count}, odd = {job, argument, 1, count};
    (void)user;
    shared_batches += threads > 1 && count > 1;
#ifdef __wasm__
    run_alternate_jobs(&odd);
    run_alternate_jobs(&even);
#else
    pthread_t helper;
    if (pthread_create(&helper, NULL, run_alternate_jobs, &odd) != 0)
        abort();
    run_alternate_jobs(&even);
    pthread_join(helper, NULL);
#endif
}

static bool gives_recorded_hash(const course *courses, ts_path path, uint32_t threads)
{
    answers sum = {0};
    shared_batches = 0;
    for (size_t i = 0; i < COURSE_COUNT; i++) {
        ts_error error;
        require_ok(ts_world_set_path(courses[i].world, path, &error), &error);
        ask_questions(&courses[i], threads, &sum);
    }
    bool passed = sum.hash == RECORDED_HASH;
    printf("%-8s threads %" PRIu32 "  0x%016" PRIx64 "  %s\n", ts_path_name(path), threads,
           sum.hash, passed ? "ok" : "is not the hash recorded in " __FILE__);
    for (int kind = 0; kind < ANSWER_KINDS; kind++)
        if (sum.counts[kind] < FEWEST_OF_A_KIND) {
            printf("only %" PRIu32 " answers are of kind %d\n", sum.counts[kind], kind);
            passed = false;
        }
    if (threads > 1 && shared_batches < sum.batches) {
        printf("some batches were too short to share between threads\n");
        passed = false;
    }
    return passed;
}

int main(void)
{
    const ts_runner runner = {run_on_two_threads, NULL};
    const ts_context_options options = {.size = sizeof options, .runner = &runner};
    ts_context *context;
    ts_error error;
    require_ok(ts_context_create(&options, &context, &error), &error);
    course courses[COURSE_COUNT];
    for (size_t i = 0; i < COURSE_COUNT; i++)
        courses[i] = course_open(context, i);

    bool passed = true;
    for (ts_path path = TS_PATH_PLAIN; ts_path_name(path); path++) {
        if (!ts_path_is_available(path)) {
            printf("%-8s is not on this processor\n", ts_path_name(path));
            continue;
        }
        passed &= gives_recorded_hash(courses, path, 1);
        passed &= gives_recorded_hash(courses, path, 2);
    }

    for (size_t i = 0; i < COURSE_COUNT; i++)
        course_close(courses[i]);
    ts_context_destroy(context);
    return !passed;
}

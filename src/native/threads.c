/* A runner that starts threads for one batch and joins them, so that none outlives a call. */
#include "native/codecs.h"
#include "trueshape/native.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <unistd.h>

/* The usual stack of 8 MiB would let many threads use up a limited address space. */
enum { MOST_THREADS = 256, STACK_BYTES = 1 << 20 };

typedef struct job_queue {
    ts_job_fn *job;
    void *argument;
    size_t count;
    atomic_size_t next;
} job_queue;

static void *drain(void *argument)
{
    job_queue *queue = argument;
    for (;;) {
        size_t index = atomic_fetch_add_explicit(&queue->next, 1, memory_order_relaxed);
        if (index >= queue->count)
            return NULL;
        queue->job(queue->argument, index);
    }
}

/* With glibc each thread reserves a heap of 64 MiB too, however little it uses. Under
 * a limit on address space they get a quarter of it, so that the work itself still fits. */
static size_t most_helpers(void)
{
    const rlim_t reserved = ((rlim_t)64 << 20) + STACK_BYTES;
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur == RLIM_INFINITY)
        return MOST_THREADS - 1;
    rlim_t fitting = space.rlim_cur / 4 / reserved;
    return fitting < MOST_THREADS ? (size_t)fitting : MOST_THREADS - 1;
}

void tsi_native_run(void *user, uint32_t threads, size_t count, ts_job_fn *job, void *argument)
{
    (void)user;
    job_queue queue = {.job = job, .argument = argument, .count = count};
    pthread_t helpers[MOST_THREADS - 1];
    size_t started = 0, most = threads > 1 && count > 1 ? most_helpers() : 0;
    pthread_attr_t attributes;
    bool has_attributes = pthread_attr_init(&attributes) == 0;
    if (has_attributes)
        (void)pthread_attr_setstacksize(&attributes, STACK_BYTES);
    /* If a thread cannot start, the others do its share. */
    while (started + 1 < threads && started + 1 < count && started < most &&
           pthread_create(&helpers[started], has_attributes ? &attributes : NULL, drain, &queue) ==
               0)
        started++;
    if (has_attributes)
        pthread_attr_destroy(&attributes);
    drain(&queue);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}

uint32_t ts_processor_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (uint32_t)online : 1;
}

/* Makes the functions of functions.pyx public, and sets them up at the first call. */
#include "functions.c"

#define FASTNONO_LINKED
#include "fastnono.h"

#define PUBLIC __attribute__((visibility("default")))

/* Cython made each function static, under a longer name. */
#define EXPORT(name) \
    _Static_assert(__builtin_types_compatible_p(__typeof__(name), __typeof__(__pyx_f_9functions_##name)), \
                   #name " is not as fastnono.h declares it"); \
    PUBLIC __typeof__(name) name __attribute__((alias("__pyx_f_9functions_" #name)))

EXPORT(fastnono_solve_line);
EXPORT(fastnono_solve_sets);
EXPORT(fastnono_count);
EXPORT(fastnono_placements_open);
EXPORT(fastnono_placements_next);
EXPORT(fastnono_placements_close);
EXPORT(fastnono_propagate);
EXPORT(fastnono_solve);

/* FN_EACH_LEVEL names the CPU levels that were built, from the plainest to the fastest. */
#define DECLARE(name) void fn_offer_##name(void *level);
FN_EACH_LEVEL(DECLARE)

#ifdef __wasm__

/* A page has one thread, one level and no environment. */
int fn_is_host_ready(void) {
    if (!fn_memory_limit) {
        fn_memory_limit = FN_DEFAULT_MEMORY_LIMIT;
        fn_offer_portable(&fn_level);
    }
    return 1;
}

/* fastnono.mjs needs these too. */
PUBLIC size_t memory_limit(void) { return FN_DEFAULT_MEMORY_LIMIT; }
PUBLIC void *take_memory(size_t bytes) { return malloc(bytes); }
PUBLIC void give_back(void *memory) { free(memory); }

#else

#include <pthread.h>

#include "settings.h"

static int is_ready;

static void set_up(void) {
#define LIST_OFFER(name) fn_offer_##name,
    void (*const offers[])(void *) = {FN_EACH_LEVEL(LIST_OFFER)};
    int rank = fn_chosen_level();
    fn_memory_limit = fn_chosen_memory_limit();
    is_ready = rank >= 0 && fn_memory_limit > 0;
    if (is_ready) offers[rank](&fn_level);
}

int fn_is_host_ready(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_up);
    return is_ready;
}

#endif

/* What lets tests/exhaustive steer and watch the kernels. Only the shrunk build has any of it.
 * Each compiled module has its own copy of these variables, which the tests reach by ctypes. */
#pragma once

#ifdef FN_SHRUNK
#include <signal.h>
#include <stdint.h>

#define FN_IS_SHRUNK 1

/* The fault to inject: its Status, and at which of its chances, from 1. */
int fn_fault, fn_fault_at, fn_fault_chances;
#define fn_is_due(status) \
    ((int)(status) == fn_fault && __atomic_add_fetch(&fn_fault_chances, 1, __ATOMIC_SEQ_CST) == fn_fault_at)
#define fn_press_ctrl_c() raise(SIGINT)

/* The linker gathers the paths in a section, so the tests know even those that never run. */
typedef struct { const char *name; int64_t times; } fn_Path;
extern fn_Path __start_fn_paths[] __attribute__((weak, visibility("hidden")));
extern fn_Path __stop_fn_paths[] __attribute__((weak, visibility("hidden")));
fn_Path *fn_first_path = __start_fn_paths, *fn_past_paths = __stop_fn_paths;
#define fn_took(name) do { \
    static fn_Path path __attribute__((section("fn_paths"), used, aligned(16))) = {name, 0}; \
    __atomic_add_fetch(&path.times, 1, __ATOMIC_RELAXED); \
} while (0)

#else
#define FN_IS_SHRUNK 0
#define fn_is_due(status) 0
#define fn_press_ctrl_c() (void)0
#define fn_took(name) (void)(name)
#endif

/* fastnono's stable interface for C. Its functions may run on many threads at once, and cannot be
 * interrupted. They are reached in one of two ways:
 *
 * - A Python extension links nothing. It calls fastnono_import() once in each source file, with the
 *   GIL held. The other functions need neither the GIL nor Python objects.
 * - Any other program links libfastnono, whose copy of this header defines FASTNONO_LINKED. The
 *   first call reads FASTNONO_CPU and FASTNONO_MEMORY_LIMIT. If either is bad, it says so on
 *   standard error, and every call returns FASTNONO_INVALID.
 *
 * A clue is `blocks` sizes, each at least 1, and as many colours from 1, or NULL for one colour.
 * A line is `length` cells: -1 unknown, 0 empty, or a colour. Where `cells` is const, NULL stands
 * for a blank line. */
#ifndef FASTNONO_H
#define FASTNONO_H

#ifndef FASTNONO_LINKED
#include <Python.h>
#define FASTNONO_FUNCTION_(result, name) static result (*name)
#elif defined(__cplusplus)
#define FASTNONO_FUNCTION_(result, name) extern "C" result name
#else
#define FASTNONO_FUNCTION_(result, name) result name
#endif

#include <stdint.h>

enum {
    FASTNONO_OK = 0,
    FASTNONO_NO_PLACEMENT = 1, /* none, or no more */
    FASTNONO_INVALID = -1,     /* a size, colour, cell, count or pointer makes no sense */
    FASTNONO_LIMIT = -2,       /* past the limit on a length, a side or memory */
    FASTNONO_NO_MEMORY = -3,
    FASTNONO_OVERFLOW = -4,    /* the count does not fit 64 bits */
    FASTNONO_TIMEOUT = -5,
    FASTNONO_INTERNAL = -6     /* a solution failed verification; please report the puzzle */
};

/* Sets every forced cell. The cells change only if it returns FASTNONO_OK. */
FASTNONO_FUNCTION_(int, fastnono_solve_line)(
    const int32_t *sizes, const int8_t *colors, int32_t blocks, int8_t *cells, int32_t length);

/* The same for cells that are sets: bit v says that value v is still possible, and bit 0 is empty.
 * A colour past 63 is FASTNONO_LIMIT. */
FASTNONO_FUNCTION_(int, fastnono_solve_sets)(
    const int32_t *sizes, const int8_t *colors, int32_t blocks, uint64_t *cells, int32_t length);

/* Writes the number of placements, which may be 0, modulo `modulus` unless that is 0. */
FASTNONO_FUNCTION_(int, fastnono_count)(
    const int32_t *sizes, const int8_t *colors, int32_t blocks, const int8_t *cells, int32_t length,
    uint64_t modulus, uint64_t *count);

/* Writes a handle for one thread at a time, or NULL on an error. It copies the clue and cells. */
FASTNONO_FUNCTION_(int, fastnono_placements_open)(
    const int32_t *sizes, const int8_t *colors, int32_t blocks, const int8_t *cells, int32_t length,
    void **placements);

/* Writes the next placement, leftmost first: `blocks` starts, and a mask of (length + 63) / 64
 * words, low word first. Either may be NULL. */
FASTNONO_FUNCTION_(int, fastnono_placements_next)(
    void *placements, int32_t *starts, uint64_t *mask);

/* Frees a handle; NULL is allowed. */
FASTNONO_FUNCTION_(void, fastnono_placements_close)(void *placements);

/* Sets every cell of a grid that line logic forces. The cells change only if it returns FASTNONO_OK.
 *
 * The clues of the rows and then the columns lie end to end: line i has blocks first[i] to
 * first[i + 1] - 1. Here, sizes of 0 at either end of a clue are padding, so a padded table will do.
 * `cells` is height * width, row by row, and holds the givens on entry. */
FASTNONO_FUNCTION_(int, fastnono_propagate)(
    int32_t height, int32_t width, const int32_t *first, const int32_t *sizes, const int8_t *colors,
    int8_t *cells);

/* Looks for up to `wanted` solutions, at least 1, and writes how many it found unless `found` is
 * NULL. If there is one, the first is left in `cells`, also after a timeout; otherwise they do not
 * change. With none it returns FASTNONO_NO_PLACEMENT. `seconds` of 0 is no limit. */
FASTNONO_FUNCTION_(int, fastnono_solve)(
    int32_t height, int32_t width, const int32_t *first, const int32_t *sizes, const int8_t *colors,
    int8_t *cells, int64_t wanted, double seconds, int64_t *found);

#undef FASTNONO_FUNCTION_

#ifndef FASTNONO_LINKED
static inline int fastnono_bind_(PyObject *module, const char *name, void *function) {
    PyObject *number = PyObject_CallMethod(module, "address", "s", name);
    void *address = number ? PyLong_AsVoidPtr(number) : NULL;
    Py_XDECREF(number);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

/* Returns 0, or -1 with a Python exception set. */
static inline int fastnono_import(void) {
    PyObject *module = PyImport_ImportModule("fastnono.capi");
#define FASTNONO_BIND_(function) fastnono_bind_(module, #function, &function)
    int bound = module && FASTNONO_BIND_(fastnono_solve_line) && FASTNONO_BIND_(fastnono_count) &&
                FASTNONO_BIND_(fastnono_placements_open) &&
                FASTNONO_BIND_(fastnono_placements_next) &&
                FASTNONO_BIND_(fastnono_placements_close) && FASTNONO_BIND_(fastnono_propagate) &&
                FASTNONO_BIND_(fastnono_solve) && FASTNONO_BIND_(fastnono_solve_sets);
#undef FASTNONO_BIND_
    Py_XDECREF(module);
    return bound ? 0 : -1;
}
#endif

#endif

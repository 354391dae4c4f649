/* Usage: answers THREADS. Answers the cases of cases.py, which come on standard input.
 * The last line on standard error is the seconds that the answers took. */
#include <fastnono.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SOLVE_LINE, SOLVE_SETS, COUNT, PLACEMENTS, PROPAGATE, SOLVE, CHECK };
enum { LISTED = 20, MOST_THREADS = 16, STACK_BYTES = 128 * 1024 /* as docs/drop-in.md states */ };

typedef struct {
    int call;
    uint64_t modulus, *sets;
    int32_t height, width, blocks, *first, *sizes;
    int8_t *colors, *cells;
    char *answer;
} Case;

static Case *cases;
static long case_count, threads;
static pthread_barrier_t start;

static uint64_t read_number(void) {
    uint64_t number;
    if (scanf("%" SCNu64, &number) != 1) abort();
    return number;
}

static void read_case(Case *c) {
    c->call = read_number();
    c->modulus = read_number();
    c->height = read_number();
    c->width = read_number();
    int clues = read_number(), area = c->height * c->width;
    c->first = calloc(clues + 1, sizeof *c->first);
    for (int i = 0; i <= clues; i++) c->first[i] = read_number();
    c->blocks = c->first[clues];
    c->sizes = calloc(c->blocks + 1, sizeof *c->sizes);
    c->colors = calloc(c->blocks + 1, 1);
    for (int j = 0; j < c->blocks; j++) {
        c->sizes[j] = read_number();
        c->colors[j] = read_number();
    }
    c->sets = calloc(area + 1, sizeof *c->sets);
    c->cells = calloc(area + 1, 1);
    for (int i = 0; i < area; i++) c->cells[i] = c->sets[i] = read_number();
}

static int list_placements(const Case *c, FILE *out) {
    void *handle;
    int code = fastnono_placements_open(c->sizes, c->colors, c->blocks, c->cells, c->width, &handle);
    if (code != FASTNONO_OK) return code;
    int32_t *starts = calloc(c->blocks + 1, sizeof *starts);
    for (int i = 0; i < LISTED && fastnono_placements_next(handle, starts, NULL) == FASTNONO_OK; i++) {
        for (int j = 0; j < c->blocks; j++) fprintf(out, "%d,", starts[j]);
        fputc(';', out);
    }
    free(starts);
    fastnono_placements_close(handle);
    return FASTNONO_OK;
}

/* Writes the answer if it returns FASTNONO_OK. */
static int ask(Case *c, FILE *out) {
    static const char symbols[] = "?.#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    static const char *verdicts[] = {"impossible", "unique", "multiple"};
    uint64_t count;
    int64_t found;
    int code;
    switch (c->call) {
    case PLACEMENTS:
        return list_placements(c, out);
    case SOLVE_SETS:
        code = fastnono_solve_sets(c->sizes, c->colors, c->blocks, c->sets, c->width);
        if (code != FASTNONO_OK) return code;
        for (int i = 0; i < c->width; i++) fprintf(out, "%" PRIu64 ",", c->sets[i]);
        return code;
    case COUNT:
        code = fastnono_count(c->sizes, c->colors, c->blocks, c->cells, c->width, c->modulus, &count);
        if (code == FASTNONO_OK) fprintf(out, "%" PRIu64, count);
        return code;
    case CHECK:
        code = fastnono_solve(c->height, c->width, c->first, c->sizes, c->colors, c->cells, 2, 0, &found);
        if (code < 0) return code;
        fputs(verdicts[found], out);
        return FASTNONO_OK;
    case SOLVE_LINE:
        code = fastnono_solve_line(c->sizes, c->colors, c->blocks, c->cells, c->width);
        break;
    case PROPAGATE:
        code = fastnono_propagate(c->height, c->width, c->first, c->sizes, c->colors, c->cells);
        break;
    default:
        code = fastnono_solve(c->height, c->width, c->first, c->sizes, c->colors, c->cells, 1, 0, NULL);
    }
    if (code != FASTNONO_OK) return code;
    for (int i = 0; i < c->height * c->width; i++) c->cells[i] = symbols[c->cells[i] + 1];
    fwrite(c->cells, c->height, c->width, out);
    return code;
}

/* All the threads make their first call at the same moment. */
static void *answer_share(void *first) {
    static const char *errors[] = {"", "!invalid", "!limit", "!memory", "!overflow", "!timeout", "!internal"};
    pthread_barrier_wait(&start);
    for (long i = (Case *)first - cases; i < case_count; i += threads) {
        size_t length;
        FILE *out = open_memstream(&cases[i].answer, &length);
        int code = ask(cases + i, out);
        fputs(code == FASTNONO_NO_PLACEMENT ? "-" : errors[-code], out);
        fclose(out);
    }
    return NULL;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

int main(int count, char **arguments) {
    pthread_t thread[MOST_THREADS];
    pthread_attr_t small_stack;
    threads = count > 1 ? atoi(arguments[1]) : 1;
    case_count = read_number();
    cases = calloc(case_count + threads, sizeof *cases);
    for (long i = 0; i < case_count; i++) read_case(cases + i);

    pthread_attr_init(&small_stack);
    pthread_attr_setstacksize(&small_stack, STACK_BYTES);
    pthread_barrier_init(&start, NULL, threads);
    double began = now();
    for (int i = 0; i < threads; i++) {
        if (pthread_create(thread + i, &small_stack, answer_share, cases + i)) abort();
    }
    for (int i = 0; i < threads; i++) pthread_join(thread[i], NULL);
    fprintf(stderr, "%f\n", now() - began);
    for (long i = 0; i < case_count; i++) puts(cases[i].answer);
    return 0;
}

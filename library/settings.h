/* Reads the two environment variables, by the rules that the Python package has for them.
 * A return code cannot say what is wrong with one, so that goes to standard error. */
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "processor.h"

/* Says whether the text is this word, in either case and with any spaces around it. */
static int fn_is_word(const char *text, const char *word) {
    const char *spaces = " \t\n\v\f\r";
    text += strspn(text, spaces);
    if (strncasecmp(text, word, strlen(word)) != 0) return 0;
    text += strlen(word);
    return text[strspn(text, spaces)] == '\0';
}

/* Returns the rank of the CPU level to use, or -1 if FASTNONO_CPU names none that runs here. */
static int fn_chosen_level(void) {
#define FN_LIST_NAME(name) #name,
    const char *names[] = {FN_EACH_LEVEL(FN_LIST_NAME)};
    const char *setting = getenv("FASTNONO_CPU");
    int last = sizeof names / sizeof *names - 1, best = fn_best_level();
    if (best > last) best = last;
    if (!setting || fn_is_word(setting, "")) return best;
    for (int rank = 0; rank <= best; rank++) {
        if (fn_is_word(setting, names[rank])) return rank;
    }
    fprintf(stderr, "fastnono: FASTNONO_CPU is not valid; this processor runs: %s", names[0]);
    for (int rank = 1; rank <= best; rank++) fprintf(stderr, ", %s", names[rank]);
    fputs("\n", stderr);
    return -1;
}

/* Returns the memory limit in bytes, or 0 if FASTNONO_MEMORY_LIMIT is no such number. */
static size_t fn_chosen_memory_limit(void) {
    const char *setting = getenv("FASTNONO_MEMORY_LIMIT");
    if (!setting || !*setting) return FN_DEFAULT_MEMORY_LIMIT;
    int is_decimal = setting[strspn(setting, "0123456789")] == '\0';
    unsigned long long bytes = strtoull(setting, NULL, 10);
    if (is_decimal && bytes >= 1 && bytes <= 1ULL << 56) return bytes;
    fputs("fastnono: FASTNONO_MEMORY_LIMIT must be a number of bytes, from 1 to 2**56\n", stderr);
    return 0;
}

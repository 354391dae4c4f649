/* Stands in for pyconfig.h, which describes the machine that builds. It is just enough for Python.h
 * to be read as 32-bit WebAssembly. */
#pragma once
#define _GNU_SOURCE 1
#define _WASI_EMULATED_SIGNAL 1
#define HAVE_PTHREAD_H 1
#define HAVE_SSIZE_T 1
#define SIZEOF_INT 4
#define SIZEOF_LONG 4
#define SIZEOF_LONG_LONG 8
#define SIZEOF_SIZE_T 4
#define SIZEOF_VOID_P 4
#define SIZEOF_WCHAR_T 4
#include <errno.h>
#include <sys/types.h>
#include <time.h>

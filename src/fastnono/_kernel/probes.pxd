# Hooks for tests/exhaustive, which cost nothing in production. See probes.h.

cdef extern from "probes.h" nogil:
    const bint IS_SHRUNK "FN_IS_SHRUNK"
    bint is_due "fn_is_due"(int status)
    void press_ctrl_c "fn_press_ctrl_c"()

    # Marks a method or a fallback. The exhaustive tests fail unless they take each marked path.
    void took "fn_took"(const char* name)

from fastnono._kernel.line cimport Line
from fastnono._kernel.listing.forms cimport RowForm


cdef RowForm read_form(form) except *
cdef object mask_at(const Line* line, const int* shifts)
cdef object new_rows(const Line* line, RowForm form, size_t count)
cdef bint read_placement(const Line* line, given, int* shifts) except -1

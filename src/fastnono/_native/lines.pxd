from fastnono._kernel.job cimport Job
from fastnono._kernel.line cimport Line
from fastnono._kernel.solve.deduce cimport Method


cdef int narrow(Job* job, Line* line, Method method) except -1

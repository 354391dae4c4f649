# Hands out the counting kernels that use vector lanes.

from fastnono._kernel.count.carry_save cimport sweep_digits
from fastnono._kernel.count.hop_lanes cimport relay_hops
from fastnono._kernel.count.short_lanes cimport count_short
from fastnono._kernel.count.sweeps cimport Kernels
from fastnono._kernel.count.wavefront cimport relay_wavefront, sweep_wavefront


cdef inline void offer_counting(Kernels* kernels) noexcept nogil:
    kernels.sweep_wavefront = sweep_wavefront
    kernels.relay_wavefront = relay_wavefront
    kernels.relay_hops = relay_hops
    kernels.sweep_digits = sweep_digits
    kernels.count_short = count_short

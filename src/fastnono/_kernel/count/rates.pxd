# The nanoseconds that each kind of step in counting takes. The table of thresholds explains them,
# under the same names. A piece's shape carries a copy, so that `python -m bench.costs` can see how
# the costs change with each, and fit them again.

cimport fastnono._base.thresholds as thresholds


cdef struct Rates:
    double scalar_block
    double scalar_state
    double sweep
    double sweep_block
    double strip_step
    double masked_cell
    double jump
    double jump_block
    double modular_pair
    double scaled_pair
    double near_cell
    double trial_division
    double modular_flank
    double scaled_flank
    double window_cell
    double modular_state
    double scaled_state
    double carry_state
    double carry_bit
    double fresh_byte
    double hop_number
    double entry_step
    double digit_product
    double prime_product
    double limb_product
    double series_pair
    double series_source
    double series_term
    double series_bit


cdef inline Rates tuned_rates() noexcept nogil:
    cdef Rates rates
    rates.scalar_block = thresholds.SCALAR_BLOCK_NS
    rates.scalar_state = thresholds.SCALAR_STATE_NS
    rates.sweep = thresholds.SWEEP_NS
    rates.sweep_block = thresholds.SWEEP_BLOCK_NS
    rates.strip_step = thresholds.STRIP_STEP_NS
    rates.masked_cell = thresholds.MASKED_CELL_NS
    rates.jump = thresholds.JUMP_NS
    rates.jump_block = thresholds.JUMP_BLOCK_NS
    rates.modular_pair = thresholds.MODULAR_PAIR_NS
    rates.scaled_pair = thresholds.SCALED_PAIR_NS
    rates.near_cell = thresholds.NEAR_CELL_NS
    rates.trial_division = thresholds.TRIAL_DIVISION_NS
    rates.modular_flank = thresholds.MODULAR_FLANK_NS
    rates.scaled_flank = thresholds.SCALED_FLANK_NS
    rates.window_cell = thresholds.WINDOW_CELL_NS
    rates.modular_state = thresholds.MODULAR_STATE_NS
    rates.scaled_state = thresholds.SCALED_STATE_NS
    rates.carry_state = thresholds.CARRY_STATE_NS
    rates.carry_bit = thresholds.CARRY_BIT_NS
    rates.fresh_byte = thresholds.FRESH_BYTE_NS
    rates.hop_number = thresholds.HOP_NUMBER_NS
    rates.entry_step = thresholds.ENTRY_STEP_NS
    rates.digit_product = thresholds.DIGIT_PRODUCT_NS
    rates.prime_product = thresholds.PRIME_PRODUCT_NS
    rates.limb_product = thresholds.LIMB_PRODUCT_NS
    rates.series_pair = thresholds.SERIES_PAIR_NS
    rates.series_source = thresholds.SERIES_SOURCE_NS
    rates.series_term = thresholds.SERIES_TERM_NS
    rates.series_bit = thresholds.SERIES_BIT_NS
    return rates

"""A sample's step goes to the referee whenever rounding could have changed it."""

from unittest.mock import patch

import pytest

from fastnono._base import thresholds
from fastnono._lines import samples
from fastnono._native.core import OwnedLine


@pytest.mark.parametrize("sampler", ["checkpoints", "stretches", "window"])
def test_a_call_is_close_on_either_side_of_the_border(sampler):
    """Each sample has one choice to make, and with so much doubt each is close."""
    with (
        patch.object(thresholds, "DOUBT", 1),
        patch.object(samples, "_rule_on", wraps=samples._rule_on) as referee,
    ):
        starts = samples.sample(OwnedLine([1], "?.?"), 40, 1, "starts", sampler)
    assert set(starts.flat) == {0, 2}
    assert referee.call_count >= 40

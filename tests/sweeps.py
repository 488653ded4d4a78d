"""Long sweeps run with `-m slow`, and a sample of each runs with the quick tests."""

import pytest


def slow(*values, id=None):
    """One case of a parametrised test, left to the slow suite."""
    return pytest.param(*values, id=id, marks=[pytest.mark.slow, pytest.mark.sweep])


def sampled(cases, every):
    """Cases of one parameter. The first and then one in `every` are quick."""
    return [slow(case) if place % every else case for place, case in enumerate(cases)]


def batches(cases, every):
    """The same split as two lists, for a test that loops over its cases."""
    rest = [case for place, case in enumerate(cases) if place % every]
    return [pytest.param(list(cases)[::every], id="sample"), slow(rest, id="rest")]

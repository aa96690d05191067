"""The worked examples: the project's own, or those of the file given with --examples."""

import pytest

from support.examples.case import check_example
from support.examples.compare import ExampleFailed


def test_worked_example(worked_example):
    try:
        check_example(worked_example)
    except ExampleFailed as failure:
        raise pytest.fail.Exception(str(failure), pytrace=False) from None

import pytest

from shop import price


# CASE_ID: boundary_01
def test_never_negative():
    assert price.discount(5, 200) == 0


# CASE_ID: functional_01
def test_parses():
    assert price.parse("2.05") == 205


# CASE_ID: exception_01
def test_refuses():
    with pytest.raises(ValueError):
        price.parse("2")

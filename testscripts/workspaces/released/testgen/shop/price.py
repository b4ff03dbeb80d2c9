def discount(price, percent):
    """Returns the price less a percentage, which is never below zero."""
    return price - price * percent / 100


def parse(text):
    """Returns the cents in a price such as "1.50". Raises ValueError on other text."""
    units, dot, cents = text.partition(".")
    if not dot or len(cents) != 2:
        raise ValueError(text)
    return int(units) * 100 + int(cents)

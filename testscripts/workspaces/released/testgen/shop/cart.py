from shop import price


class Cart:
    def __init__(self):
        self.cents = []

    def add(self, text):
        self.cents.append(price.parse(text))

    @property
    def total(self):
        return sum(self.cents)

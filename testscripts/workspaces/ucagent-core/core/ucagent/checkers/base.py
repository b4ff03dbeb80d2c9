class Checker:
    pass

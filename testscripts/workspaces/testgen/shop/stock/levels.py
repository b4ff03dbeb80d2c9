def label(count):
    count = max(count, 0)
    if count < 0:
        return "owed"
    return "in stock" if count else "sold out"

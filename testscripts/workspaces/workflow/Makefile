# Build products stay in .cannbot/, so that they are not part of a deliverable.
PROGRAM := .cannbot/build/late_orders

.PHONY: build test

build:
	mkdir -p $(dir $(PROGRAM))
	$(CC) -Wall -Werror -o $(PROGRAM) reports/late_orders.c

test: build
	$(PROGRAM) < tests/orders.csv > $(PROGRAM).csv
	diff -u tests/expected.csv $(PROGRAM).csv

import csv
from math import ceil

import workbook

with open("results/forecast.csv") as table:
    loaves = {int(row["week"]): int(row["loaves"]) for row in csv.DictReader(table)}
header, *weeks = workbook.read("input/plan.xlsx")
for row in weeks:
    batches = ceil(loaves[row[0]] / 120)
    row += [batches, batches * 36.5]
workbook.write("results/plan.xlsx", [header, *weeks])

with open("input/sales.csv") as table:
    sold = [int(line.split(",")[1]) for line in list(table)[1:]]
growth = (sold[-1] - sold[0]) / (len(sold) - 1)
with open("results/forecast.csv", "w") as result:
    result.write("week,loaves\n")
    for ahead in (1, 2):
        result.write(f"{len(sold) + ahead},{sold[-1] + ahead * growth:.0f}\n")

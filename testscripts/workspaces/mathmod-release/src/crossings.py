from math import ceil

with open("results/forecast.csv") as table, open("results/crossings.csv", "w") as result:
    result.write("day,crossings\n")
    for day, passengers in (line.split(",") for line in list(table)[1:]):
        result.write(f"{day},{ceil(float(passengers) / 60)}\n")

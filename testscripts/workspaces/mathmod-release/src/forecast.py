import os

with open("input/passengers.csv") as table:
    counts = [int(line.split(",")[1]) for line in list(table)[1:]]
step = (counts[-1] - counts[0]) / (len(counts) - 1)
with open("results/forecast.csv", "w") as result:
    result.write(f"day,passengers\n6,{counts[-1] + step}\n7,{counts[-1] + 2 * step}\n")
os.system(os.environ.get("DURING_FORECAST", ""))  # lets a test act at this moment

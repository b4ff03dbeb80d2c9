contest: MCM
year: last

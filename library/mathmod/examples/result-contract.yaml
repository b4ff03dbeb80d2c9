artifacts:
  - {path: results/forecast.csv, question: Q1}
  - {path: results/crossings.csv, question: Q2}
# A table to be submitted needs a rule of each class: existence, structure, hygiene and business.
rules:
  - {id: forecast-exists, artifact: results/forecast.csv, kind: exists}
  - {id: forecast-columns, artifact: results/forecast.csv, kind: columns, names: [day, passengers]}
  - {id: forecast-numeric, artifact: results/forecast.csv, kind: numeric, columns: [passengers]}
  - {id: forecast-days, artifact: results/forecast.csv, kind: unique, columns: [day]}
  - {id: crossings-exists, artifact: results/crossings.csv, kind: exists}
  - {id: crossings-rows, artifact: results/crossings.csv, kind: row_count, min: 2, max: 2}
  - {id: crossings-numeric, artifact: results/crossings.csv, kind: numeric, columns: [crossings]}
  - {id: crossings-limit, artifact: results/crossings.csv, kind: range, columns: [crossings], min: 0, max: 9}

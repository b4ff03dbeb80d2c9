artifacts:
  - {path: results/forecast.csv, question: Q1}
  - {path: results/plan.xlsx, question: Q2, template: input/plan.xlsx}
rules:
  - {id: forecast-exists, artifact: results/forecast.csv, kind: exists}
  - {id: forecast-columns, artifact: results/forecast.csv, kind: columns, names: [week, loaves]}
  - {id: forecast-numeric, artifact: results/forecast.csv, kind: numeric, columns: [loaves]}
  - {id: forecast-grows, artifact: results/forecast.csv, kind: monotonic, columns: [loaves], direction: up}
  - {id: plan-exists, artifact: results/plan.xlsx, kind: exists}
  - {id: plan-template, artifact: results/plan.xlsx, kind: template}
  - {id: plan-numeric, artifact: results/plan.xlsx, kind: numeric, columns: ["$B:$C"]}
  - {id: oven, artifact: results/plan.xlsx, kind: range, columns: [batches], min: 0, max: 14}

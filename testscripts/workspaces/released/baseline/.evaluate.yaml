policy: [policy]
baseline: baseline.json

# To make a rule a MUST, ingest the official document, and give its source authority A, the project's year,
# verified: true and its path. Then quote it.
sources:
  - {id: coach, authority: E}
rules:
  - {check: total-pages, value: 25, strength: SHOULD, source: coach}

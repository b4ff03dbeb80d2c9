# A finding can depend on files that a commit does not touch, so the whole workspace is checked once.
- id: evaluate
  name: evaluate
  description: Check the workspace against its rules.
  entry: evaluate
  language: golang
  pass_filenames: false
  always_run: true
- id: evaluate-system
  name: evaluate
  description: The same, with the evaluate that is on PATH.
  entry: evaluate
  language: system
  pass_filenames: false
  always_run: true

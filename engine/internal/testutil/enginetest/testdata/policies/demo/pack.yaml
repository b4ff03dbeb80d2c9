description: Does what it is told, so that tests can make it go wrong.
state: .state
scratch: .state/work
decisions:
  view: {description: Show every file.}
actions:
  view: {description: "Show every file, as a writer sees it."}
  apply:
    description: Make some effects.
    flags:
      effects: {type: text, required: true, description: the effects as JSON}
  count: {description: "Add one to count.json, which stops at 100."}
  run:
    description: Run a program.
    flags:
      spec: {type: text, required: true, description: the run as JSON}
  watch:
    description: Read some files, run a script, and say what has changed.
    flags:
      script: {type: text, required: true, description: the script}
  loop: {description: Ask for runs for ever.}

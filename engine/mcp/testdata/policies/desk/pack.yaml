description: Echoes the flags that the server passes to a pack.
state: .desk
decisions:
  echo:
    description: Return the flag values.
    flags:
      full-name: {type: text, description: a text}
      count: {type: integer, minimum: 1, description: an integer}
      share: {type: number, description: a number}
      verbose: {type: boolean, default: true, description: a boolean}
      tag: {type: pair, repeatable: true, description: some pairs}
      place: {type: path, description: a path}
      page: {type: content, description: a file}
      more-time: {type: integer, needs_user: true, description: the user's flag}
  check:
    description: Share the name of a core tool.
actions:
  add:
    description: Increment the total.
  start:
    description: Run a script.
    flags:
      script: {type: text, required: true, description: the script}
  override:
    description: Run only with the approval of the user.
    needs_user: true
tools:
  work: {commands: [add, start, override]}

description: Checks the design of a multi-agent workflow, and runs its stages.
markers:
  - glob: "**/cannbot-workflow.yaml"
  - glob: "**/.cannbot"
  - glob: "**/skills/*-workflow/SKILL.md"
  - glob: "**/agent/init.sh"
reserves: ["**/.cannbot/cannbot-skills"]
rooted: true
state: .cannbot
gates:
  - {name: manifest}
  - {name: structure}
  - {name: override}
  - {name: layers}
  - {name: compat}
  - {name: dispatch}
  - {name: state}
  - {name: style}

documents:
  manifest: {definition: "#Manifest", example: examples/manifest.yaml, description: "A base's roles, artifacts and stages."}
  child: {definition: "#Child", example: examples/child.yaml, description: The manifest of a repository that uses a base.}
  state: {definition: "#State", example: examples/state.json, description: The progress of a run.}

decisions:
  next:
    description: Return the due stages and their briefs.
    unreadable: data
    flags:
      state: &state
        type: text
        default: .cannbot/state.json
        description: the state file
        form: {pattern: '^(\./)?\.cannbot/([^/]*[^/.][^/]*/)?state\.json$', words: .cannbot/state.json or .cannbot/NAME/state.json}
  graph:
    description: Draw the stages, their loops and the run's progress as a Mermaid flowchart.
    unreadable: data
    flags:
      state: *state
  resolve:
    description: Resolve a logical name to a skill.
    unreadable: data
    flags:
      name: {type: text, required: true, description: the skill's name, form: &text {pattern: '[^\s\p{Z}]', words: text that is not blank}}
  compat:
    description: List the changes since an earlier manifest.
    unreadable: data
    flags:
      against: {type: text, required: true, description: "the earlier manifest, relative to the root", form: *text}
  may-write:
    description: Check whether a role may write a file.
    unreadable: data
    flags:
      role: {type: text, required: true, description: the role; PM for the main agent}
      file: {type: text, required: true, description: "the file, absolute or relative to the root", form: *text}

actions:
  init:
    description: Draft a manifest from the base's agents and skills.
    unreadable: data
  start:
    description: Start a run.
    unreadable: data
    flags:
      operator: {type: text, required: true, description: what the run develops, form: *text}
      state: *state
  submit:
    description: Run a work stage's checks, and complete it.
    unreadable: data
    flags: &completion-flags
      stage: &stage {type: text, required: true, description: a due stage}
      by: &by {type: text, required: true, description: "the agent instance, not its role", form: *text}
      score: {type: number, description: "the score, which a stage with min_score needs unless a check prints it"}
      state: *state
  accept:
    description: Run a check stage's checks, and complete it.
    unreadable: data
    flags: *completion-flags
  reject:
    description: Send work back from a check stage.
    unreadable: data
    flags: &send-back-flags
      stage: *stage
      by: *by
      reason: {type: text, required: true, repeatable: true, description: what must change, form: *text}
      to: {type: text, description: the stage to redo; required if there are several}
      state: *state
  escalate:
    description: Send work back from a work stage to an earlier one.
    unreadable: data
    flags: *send-back-flags
  pause:
    description: Stop the run until someone resumes it.
    needs_user: true
    unreadable: data
    flags:
      reason: {type: text, required: true, description: what blocks the run, form: *text}
      state: *state
  resume:
    description: Continue a paused run.
    unreadable: data
    flags:
      by: *by
      extra-rounds: {type: integer, minimum: 1, needs_user: true, description: extra rounds for the blocked stage}
      state: *state
  force-accept:
    description: Accept the check stage that has reached its round limit, without its checks and its score.
    needs_user: true
    unreadable: data
    flags: &decision-flags
      by: &user {type: text, required: true, description: the person who decides, form: *text}
      reason: {type: text, required: true, description: the reason for the decision, form: *text}
      state: *state
  approve-checks:
    description: Continue a run with checks that have changed since it started.
    needs_user: true
    unreadable: data
    flags:
      by: *user
      state: *state
  close:
    description: End a finished run, so that its files may change.
    unreadable: data
    flags:
      by: {type: text, description: who closes the run, form: *text}
      state: *state
  abort:
    description: End a run without finishing it.
    needs_user: true
    unreadable: data
    flags: *decision-flags

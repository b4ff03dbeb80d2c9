description: Guides a mathematical modelling contest entry from the problem statement to a verified release.
markers:
  - glob: "**/.mathmod"
  - {glob: "**/project.yaml", contains: [contest]}
rooted: true
state: .mathmod
scratch: .mathmod/work
gates:
  - {name: protocol, description: The plan and the state of its tasks}
  - {name: s0, shares: [file-missing, schema], description: Ingest}
  - {name: s1, shares: &all [file-missing, schema, prerequisite], needs: [s0], description: Anchor}
  - {name: s2, shares: [schema, prerequisite], needs: [s1], description: Strategy}
  - {name: s3, shares: *all, needs: [s2], description: Compute}
  - {name: s4, shares: *all, needs: [s3], description: Results}
  - {name: s5, shares: *all, needs: [s4], description: Evidence}
  - {name: s6, shares: [prerequisite], needs: [s5], description: Write}
  - {name: s7, shares: *all, needs: [s6], description: Attack and repair}
  - {name: s8, shares: [prerequisite], needs: [s7], description: Format}
  - {name: s9, shares: *all, needs: [s8], description: Independent acceptance}
  - {name: release, needs: [s9], description: The release manifest}

documents:
  project: {definition: "#Project", example: examples/project.yaml, description: The contest and its problem.}
  input-manifest: {definition: "#InputManifest", example: examples/input-manifest.json, description: Every input and its hash.}
  contest-rules: {definition: "#ContestRules", example: examples/contest-rules.yaml, description: The contest's rules and their sources.}
  problem-card: {definition: "#ProblemCard", example: examples/problem-card.yaml, description: The statement and required output of each question.}
  data-card: {definition: "#DataCard", example: examples/data-card.json, description: The sheets and columns of each data input.}
  constraint-registry: {definition: "#ConstraintRegistry", example: examples/constraint-registry.yaml, description: Each constraint and how it is accepted.}
  question-graph: {definition: "#QuestionGraph", example: examples/question-graph.yaml, description: How the questions depend on one another.}
  problem-signature: {definition: "#ProblemSignature", example: examples/problem-signature.yaml, description: The problem class of each question.}
  ambiguity-registry: {definition: "#AmbiguityRegistry", example: examples/ambiguity-registry.yaml, description: The ambiguities in the problem statement.}
  assumption-ledger: {definition: "#AssumptionLedger", example: examples/assumption-ledger.yaml, description: The assumptions of the models.}
  anchor: {definition: "#Anchor", example: examples/anchor.yaml, description: The documents of S1 in one file.}
  route: {definition: "#Route", example: examples/route.json, description: The methods considered for one question.}
  probes: {definition: "#Probes", example: examples/probes.json, description: The results of cheap diagnostic experiments.}
  handoff: {definition: "#Handoff", example: examples/handoff.json, description: The report that a worker submits to complete a task.}
  run-spec: {definition: "#RunSpec", example: examples/run-spec.json, description: One run of the code in src.}
  result-contract: {definition: "#ResultContract", example: examples/result-contract.yaml, description: The result files and the rules on them.}
  claim-registry: {definition: "#ClaimRegistry", example: examples/claim-registry.json, description: Every number that the paper may state.}
  review-matrix: {definition: "#ReviewMatrix", example: examples/review-matrix.json, description: The adversarial review of each question.}
  deferred: {definition: "#Deferred", example: examples/deferred.json, description: The defects whose repair is deferred.}
  review-findings: {definition: "#ReviewFindings", example: examples/review-findings.json, description: The findings of a phase review.}
  independent-acceptance: {definition: "#Acceptance", example: examples/independent-acceptance.json, description: The program that accepts the results.}

decisions:
  mode:
    description: Detect the working mode for this directory, and list its first commands.
    flags:
      intent: {type: enum, values: [repair, finalize], description: the mode that the user requested}
  audit-existing:
    description: Audit an entry that was made without this pack. It needs no project.yaml, and changes nothing.
    flags:
      paper: {type: text, description: "the Word file or PDF, instead of the detected one"}
      contest: {type: enum, values: [CUMCM, MCM, ICM, CPGMCM, OTHER], description: "the contest; by default CUMCM for a Chinese paper, and otherwise MCM"}
      year: {type: integer, description: "its year; by default the latest that has rules"}
      identity-terms: {type: text, description: comma-separated names that must not appear}
  resume:
    description: Return the next command. It works at every step, even in an empty directory.
  inspect:
    description: Show the project's state, tasks, reviews and work requests.
  next:
    description: List the tasks that can be claimed now.
    flags:
      role: {type: enum, values: [ANALYST, PROBER, COMPUTER, WRITER, ATTACKER, ACCEPTOR], description: only this role's tasks}
      question: {type: text, description: only this question's tasks}
  width:
    description: Show how many candidates and probes a question's risk band requires.
    flags:
      question: &question {type: text, required: true, description: "the question, such as Q1"}
  route:
    description: Rank the modelling methods that fit a question's signature.
    one_of: [question, signature]
    flags:
      question: {type: text, description: "route this question of .mathmod/problem_signature.yaml, such as Q1"}
      signature: {type: content, description: "route the one signature in this YAML or JSON file"}
      limit: {type: integer, default: 5, minimum: 1, description: list at most this many methods}
      routing: {type: content, description: use this routing table instead of the built-in one}
  validate-route:
    description: Validate a question's route.
    flags:
      question: *question
      mode: {type: enum, values: [draft, freeze, frozen], required: true, description: "as a draft, as a proposal to freeze, or as frozen"}
  closure:
    description: Show the stage at which each question would restart if one were invalidated.
    flags:
      question: *question
      from-stage: &from-stage {type: text, required: true, description: "the stage at which it restarts, S0 to S9"}
  numbers:
    description: List a paper's key numbers, and those that no claim supports.
    flags:
      file: {type: content, required: true, description: "a PDF, docx, Markdown or text file"}
      values: {type: text, description: match these comma-separated numbers instead of the claims}
  status:
    description: Report whether the project is ready for release.
  guard:
    description: Decide whether a host's tool call is allowed.
    flags:
      event: {type: content, required: true, description: "the host's event, as JSON"}
      mcp: {type: boolean, description: deny commands that change the state through a shell}

actions:
  init:
    description: Start a project.
    flags:
      contest: {type: enum, values: [CUMCM, MCM, ICM, CPGMCM, OTHER], required: true, description: the contest}
      year: {type: integer, required: true, minimum: 1000, maximum: 9999, description: "its year, in four digits"}
      problem: {type: text, required: true, description: "the problem, such as A"}
      questions: {type: integer, required: true, minimum: 1, maximum: 20, description: the number of questions}
  ingest:
    description: Add an input to the manifest, with its hash.
    flags:
      path: {type: text, required: true, description: "the file, such as input/problem.pdf"}
      type: {type: enum, values: [statement, data, template, rules, other], required: true, description: the type of the input}
      source: {type: text, required: true, description: the origin of the file}
      replace-input: &replace-input
        type: boolean
        needs_user: true
        description: accept that an ingested input has changed or is no longer listed
  bootstrap:
    description: Create the missing planning files.
  data-card:
    description: Describe the sheets and columns of every data input and template.
  put:
    description: Replace an authored file under .mathmod, or one question's part of it.
    flags:
      path: {type: text, required: true, description: "the file, such as .mathmod/problem_card.yaml"}
      from: {type: content, required: true, description: "its new content"}
      question: {type: text, description: merge only this question's part}
      task-id: {type: text, description: the running task that delivers it}
      replace-input: *replace-input
  anchor:
    description: Write the documents of S1, for all questions, from one file.
    flags:
      from: {type: content, required: true, description: "the documents (schema mathmod.anchor)"}
      task-id: {type: text, required: true, description: the running ANALYST task}

  plan:
    description: Compile the tasks from the planning files.
  protocol-init:
    description: Create the state of the plan's tasks.
    flags:
      force: {type: boolean, description: reconcile an existing state with the plan}
  claim:
    description: Claim a ready task, and return its packet.
    flags:
      task-id: &task {type: text, required: true, description: "the task, such as Q1:ANALYST:anchor"}
      worker: &worker {type: text, required: true, description: the worker's name}
      lease-seconds: {type: integer, default: 3600, minimum: 1, maximum: 31536000, description: the time after which the task can be reclaimed}
  complete:
    description: Complete a running task, and return the next command.
    one_of: [summary, result-json]
    flags:
      task-id: *task
      worker: *worker
      summary: {type: text, description: what was done; the question's runs or probes are added to it}
      result-json: {type: content, description: "a whole handoff (schema mathmod.handoff)"}
      lease-id: {type: text, description: refuse unless the task still has this lease}
  fail:
    description: Mark a running task as failed.
    flags:
      task-id: *task
      worker: *worker
      reason: &reason {type: text, required: true, description: the reason}
      retry: {type: boolean, description: reset the task so that it can be claimed again}
  reclaim:
    description: Release a task whose lease has expired.
    flags:
      task-id: *task
      expected-attempt: {type: integer, required: true, description: the number of the attempt whose lease expired}

  invalidate:
    description: Invalidate the work on a question and its dependents, from a stage onward.
    flags: &cause
      question: *question
      from-stage: *from-stage
      reason: {type: text, description: the reason; the action is refused without one}
  apply-invalidation:
    description: Reset the tasks that a pending invalidation affects.
  repair-plan:
    description: Collect all open defects, and show where to restart.
  request-work:
    description: Request that earlier work be redone.
    flags:
      <<: *cause
      worker: *worker
  work-requests:
    description: List the open work requests.
    flags:
      consume: {type: boolean, description: convert them into one invalidation}

  review-open:
    description: Open a review of a phase, which blocks new claims.
    flags:
      phase: {type: enum, values: [A_MODEL, B_COMPUTE, C_WRITE, D_RELEASE], required: true, description: the phase}
      reviewer: {type: text, required: true, description: the reviewer's name}
  review-bind-snapshot:
    description: Bind the open review to a hash of the current files.
  review-ingest:
    description: Record the review's findings.
    flags:
      findings-json: {type: content, required: true, description: "the findings (schema mathmod.review-findings)"}
  review-resolve:
    description: Resolve one finding of the review.
    flags:
      finding-id: {type: text, required: true, description: the finding}
      resolution: {type: enum, values: [fixed, rejected, deferred], required: true, description: how it was resolved}
      reason: *reason
  review-apply:
    description: Restart the work that the review's open findings affect.
  review-close:
    description: Close the review.

  compute:
    description: Run the code, and record a receipt.
    one_of: [spec, stale]
    flags:
      spec: {type: content, description: "the run (schema mathmod.run-spec)"}
      stale: {type: boolean, description: repeat each recorded run that is out of date}
  forget-run:
    description: Remove the record of an obsolete run. Its result files are kept.
    flags:
      run-id: {type: text, required: true, description: the run}
  register:
    description: Add or replace a claim, and read its value from the result file.
    one_of: [id, refresh]
    flags:
      id: {type: text, description: "the claim, such as R1"}
      text: {type: text, description: what the claim states}
      artifact: {type: text, description: "the result file, such as results/plan.csv"}
      cell: {type: text, description: "the value's cell, such as B2 or Sheet1!B2"}
      pointer: {type: text, description: "the value's JSON Pointer, such as /plan/0/cost"}
      range: {type: text, description: "the cells of a table claim, such as A1:D9"}
      type: {type: enum, values: [result, validation, sensitivity, table, figure, given, derivation], description: by default inferred from the other flags}
      question: {type: text, description: by default the artifact's question}
      assumption: {type: text, description: the assumption that a sensitivity claim varies}
      source: {type: text, description: the input or assumption that states a given value}
      from: {type: text, repeatable: true, description: a claim from which a derivation follows}
      formula: {type: text, description: "a derivation's CEL formula over those ids, such as R1 + R2"}
      value: {type: text, description: the value of a given or a derivation}
      refresh: {type: boolean, description: read the value of every claim again}
  freeze:
    description: Record the hashes of the result files in the claim registry.
    flags:
      question: {type: text, description: only this question's results}
  draft:
    description: Write the paper's skeleton to .mathmod/work/paper.md, unless a draft exists.
  build-paper:
    description: Build release/paper.docx and release/paper.pdf from the draft and the claims.
    flags:
      overwrite: {type: boolean, needs_user: true, description: back up and replace a paper that someone else wrote or edited}
  doctor:
    description: List the missing programs and fonts that build-paper needs, and how to install them.
  package:
    description: Write the support ZIP.
    flags:
      support-zip: &support-zip {type: path, writable: true, description: "the ZIP, if it is not submission/support.zip"}
      overwrite: {type: boolean, needs_user: true, description: replace a ZIP that this action did not write}
  audit:
    description: Check every stage, replay the runs, and run the independent validator.
  finalize:
    description: Audit, and write the release manifest if the audit passes.
    flags:
      support-zip: *support-zip

tools:
  next_task: {commands: [next]}
  put_canonical_artifact: {commands: [put]}
  compute_run: {commands: [compute]}
  orchestrate:
    description: Plan, reset or repair the tasks.
    commands: [resume, bootstrap, plan, protocol-init, reclaim, invalidate, apply-invalidation, repair-plan, request-work, work-requests]
  pipeline_action:
    description: Set up, freeze and package the project.
    commands: [init, ingest, data-card, anchor, register, freeze, package, audit, finalize, status]

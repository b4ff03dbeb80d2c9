# The ten stages, and what each one settles. Phases only group them for reviews; no other label is a stage.
# S0 and S8 have no task of their own: the first anchor and the closing write meet them.
stages:
  S0: {name: Ingest, gate: s0, phase: A_MODEL, role: ANALYST, settles: "Which files were given, where each came from, and which contest rules apply."}
  S1: {name: Anchor, gate: s1, phase: A_MODEL, role: ANALYST, settles: "What each question asks, under which constraints and assumptions, and what it needs from the others."}
  S2: {name: Strategy, gate: s2, phase: A_MODEL, role: ANALYST, settles: "Which method answers each question, on the evidence of its signature and the PROBER's experiments."}
  S3: {name: Compute, gate: s3, phase: B_COMPUTE, role: COMPUTER, settles: That the present code makes the results from the present inputs.}
  S4: {name: Results, gate: s4, phase: B_COMPUTE, role: COMPUTER, settles: That the result files have the required form and keep the problem's limits.}
  S5: {name: Evidence, gate: s5, phase: C_WRITE, role: WRITER, settles: That the paper's numbers lead back to frozen results or to what was given.}
  S6: {name: Write, gate: s6, phase: C_WRITE, role: WRITER, settles: That there is a whole paper with no gap left to fill.}
  S7: {name: Attack and repair, gate: s7, phase: C_WRITE, role: ATTACKER, settles: That each answer was challenged and no serious fault is open.}
  S8: {name: Format, gate: s8, phase: C_WRITE, role: WRITER, settles: That the docx and PDF are clean and follow the contest's format.}
  S9: {name: Independent acceptance, gate: s9, phase: D_RELEASE, role: ACCEPTOR, settles: That a separate program accepts the results and the support files are complete.}

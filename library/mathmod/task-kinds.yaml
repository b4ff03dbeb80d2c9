# The tasks of one question, in their order. `probing` marks those that a question of low risk goes without.
- {action: anchor, role: ANALYST, stage: S1, last_stage: S1, phase: A_MODEL}
- {action: strategy, role: ANALYST, stage: S2, last_stage: S2, phase: A_MODEL}
- {action: diagnostic_probe, role: PROBER, stage: S2, last_stage: S2, phase: A_MODEL, probing: true}
- {action: reconsider, role: ANALYST, stage: S2, last_stage: S2, phase: A_MODEL, probing: true}
- {action: compute, role: COMPUTER, stage: S3, last_stage: S4, phase: B_COMPUTE}
- {action: write, role: WRITER, stage: S5, last_stage: S6, phase: C_WRITE}
- {action: attack, role: ATTACKER, stage: S7, last_stage: S7, phase: C_WRITE}
- {action: accept, role: ACCEPTOR, stage: S9, last_stage: S9, phase: D_RELEASE}

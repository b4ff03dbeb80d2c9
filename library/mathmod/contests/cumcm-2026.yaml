contests: [CUMCM]
year: 2026
sources:
  - id: cumcm-2026-summaries
    authority: E
    year: 2026
    verified: false
    evidence: Public checklists that agree with each other. No official text was read.
rules:
  - {check: ai-declared-unused, strength: SHOULD, source: cumcm-2026-summaries}
  - {check: ai-details, strength: SHOULD, source: cumcm-2026-summaries}
  - {check: ai-statement, strength: SHOULD, source: cumcm-2026-summaries}
  - {check: page-a4, strength: SHOULD, source: cumcm-2026-summaries}
  - {check: margin-mm, value: 25, strength: SHOULD, source: cumcm-2026-summaries}
  - {check: abstract-first, strength: SHOULD, source: cumcm-2026-summaries}
  - {check: no-cover-pages, strength: SHOULD, source: cumcm-2026-summaries}
  - {check: no-toc, strength: SHOULD, source: cumcm-2026-summaries}
  - {check: body-pages, value: 30, strength: SHOULD, source: cumcm-2026-summaries}
  - {check: references, strength: SHOULD, source: cumcm-2026-summaries}
  - {check: appendix, strength: SHOULD, source: cumcm-2026-summaries}
  - {check: anonymous, strength: SHOULD, source: cumcm-2026-summaries}
  - {check: paper-bytes, value: 20971520, strength: SHOULD, source: cumcm-2026-summaries}
  - {check: support-bytes, value: 20971520, strength: SHOULD, source: cumcm-2026-summaries}

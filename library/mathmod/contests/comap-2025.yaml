contests: [MCM, ICM]
year: 2025
sources:
  - id: comap-2025-quotations
    authority: E
    year: 2025
    verified: false
    locator: https://contest.comap.com/undergraduate/contests/mcm/instructions.html
    evidence: Only the start of this page was read. The figures are as others quote them, chiefly for 2026 and 2027.
rules:
  - {check: total-pages, value: 25, strength: SHOULD, source: comap-2025-quotations}
  - {check: abstract-first, strength: SHOULD, source: comap-2025-quotations}
  - {check: font-pt, value: 12, strength: SHOULD, source: comap-2025-quotations}
  - {check: team-header, strength: SHOULD, source: comap-2025-quotations}
  - {check: anonymous, strength: SHOULD, source: comap-2025-quotations}
  - {check: references, strength: SHOULD, source: comap-2025-quotations}
  - {check: ai-report, strength: SHOULD, source: comap-2025-quotations}
  - {check: paper-bytes, value: 26214400, strength: SHOULD, source: comap-2025-quotations}

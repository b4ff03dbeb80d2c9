contests: [CUMCM]
year: 2025
sources:
  - id: cumcm-2025-ai-rules
    authority: A
    year: 2025
    verified: true
    locator: https://en.mcm.edu.cn/html_en/node/b87f1a9b1dbbd987f56513609f416722.html
    evidence: The organiser's own English text. The Chinese file name and wording are as third parties give them.
  - id: cumcm-2025-format
    authority: E
    year: 2025
    verified: false
    locator: https://github.com/tsawke/CUMCM2025, CUMCM2025Problems/format2025.doc
    evidence: Somebody else's copy of the organiser's file. Its 20 pages are a wish, not a demand.
rules:
  - {check: ai-declared-unused, strength: MUST, source: cumcm-2025-ai-rules}
  - {check: ai-details, strength: MUST, source: cumcm-2025-ai-rules}
  - {check: page-a4, strength: SHOULD, source: cumcm-2025-format}
  - {check: margin-mm, value: 25, strength: SHOULD, source: cumcm-2025-format}
  - {check: abstract-first, strength: SHOULD, source: cumcm-2025-format}
  - {check: no-cover-pages, strength: SHOULD, source: cumcm-2025-format}
  - {check: no-toc, strength: SHOULD, source: cumcm-2025-format}
  - {check: body-pages, value: 20, strength: SHOULD, source: cumcm-2025-format}
  - {check: references, strength: SHOULD, source: cumcm-2025-format}
  - {check: appendix, strength: SHOULD, source: cumcm-2025-format}
  - {check: anonymous, strength: SHOULD, source: cumcm-2025-format}
  - {check: paper-bytes, value: 20971520, strength: SHOULD, source: cumcm-2025-format}
  - {check: support-bytes, value: 20971520, strength: SHOULD, source: cumcm-2025-format}

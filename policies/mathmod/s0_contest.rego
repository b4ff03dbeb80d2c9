package mathmod.s0

import data.mathmod.lib.contest_rules

# METADATA
# title: A contest rule cites a declared source
# description: >-
#   A rule cites an undeclared source, two sources have the same id, or a source's path is not a listed input.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Declare the source once under "sources", and list its file with "evaluate do mathmod.ingest --type rules".
findings["rule-source-unknown"] contains finding if some finding in contest_rules.unknown_source_findings

# METADATA
# title: A contest rule is no stronger than its source allows
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Lower the strength, or cite the official document.
findings["rule-overclaims"] contains finding if some finding in contest_rules.overclaim_findings

# METADATA
# title: A MUST quotes a verified document of the project's year
# description: The source is not verified, is for another year or has no path, or the quote does not occur in that file.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Ingest this year's official document, mark it verified and quote it. Otherwise make the rule a SHOULD.
findings["rule-unverified"] contains finding if some finding in contest_rules.unverified_findings

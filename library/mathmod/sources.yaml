mathmod-pipeline:
  authority: D
  title: The mathmod-full-pipeline skill's conventions, and this pack's formats for them
contest-rule:
  authority: A
  title: A contest's own rule, capped by the source that it cites

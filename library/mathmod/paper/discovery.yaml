# Go regular expressions that classify the paths of a project that was made without this pack.
hidden: '(^|/)(\.|~\$|__pycache__/|__MACOSX/)'
paper_name: '(?i)(论文|paper|thesis|manuscript)[^/]*$'
# The statement, its data, and other people's publications.
provided: '(?i)(^|/)(inputs?|problems?|题目|赛题|附件[^/]*|source(_data)?|raw|materials?|references?|refs|papers|参考[^/]*|文献|资料|templates?|模板)(/|$)'
result_extensions: [csv, xlsx, json, txt, log, out, dat, tsv]
unreadable_extensions: [xls, mat, npy, npz, pkl, rds, rdata, sav, parquet, doc, zip, rar, 7z]
# Text that may identify a team: a school, an adviser, an email address or a home directory.
identity: '\p{Han}{2,8}(?:大学|学院)|指导[教老]师|(?:[A-Z][a-z]+ )+University|University of [A-Z][a-z]+|[\w.+-]+@[\w-]+\.[a-z][\w.]+|[\\/](?:Users|home)[\\/][^\\/\s]+'
author_property: '(?i)^(?:author|creator|lastModifiedBy|company|manager|xmp:creator)$'

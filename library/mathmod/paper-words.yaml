# The words by which a paper is read. Patterns are Go regular expressions.

# What may follow a number, with its power of ten.
suffixes: {"%": -2, "‰": -3, 万: 4, 亿: 8, 万亿: 12, million: 6, billion: 9}

# What has digits and states no quantity. Full-width digits and signs are ASCII by now.
not_quantities:
  address: '(?i:https?://|\bwww\.|\bdoi[:：] ?)[!-~]+'
  citation: '[\[［]\d\d?(?:[-–—,， ]+\d\d?)*[\]］]'
  date: '\d{4}[-/]\d\d?[-/]\d\d?'
  time: '\d\d?:\d\d(?::\d\d(?:\.\d+)?)?'
  dotted: '\d+(?:\.\d+){2,}'
  version: '\b(?i:Python|MATLAB|LINGO|Gurobi|CPLEX|SPSS|Stata|Mathematica)\p{Zs}[1-9]\d?\.\d\d?'
  picture_size: '\{[^{}]*\b(?:width|height)=[^{}]*\}'
  # 代表 is matched first, so that its 表 is no label.
  chinese_label: '代表|(?:图|表|式|问题|附件|附录|第)[\s\p{Zs}]*[(（]?\d+(?:[.-]\d+|,\d{3}\b)*'
  english_label: '\b(?:(?i:Figure|Fig\.|Table|Eq\.|Equation|Section|Question|Problem)|Step|STEP)[\s\p{Zs}]*[(（]?\d+(?:[.-]\d+)*'
  # These also come before a quantity, so only a number such as 3.2 is theirs. 节 alone is a knot too.
  theorem: '(?:定理|引理|推论|命题|步骤|\b(?:Theorem|Lemma|Corollary|Proposition|Algorithm))[\s\p{Zs}]*[1-9]\d?\.[1-9]\d?'
  section: '见[\s\p{Zs}]*\d\d?\.\d\d?[\s\p{Zs}]*节|\d\d?\.\d\d?[\s\p{Zs}]*(?:小节|节中|节所)'
  english_labels: '\b(?:Figures|Figs\.|Tables|Eqs\.|Equations|Sections)(?:(?:[\s\p{Zs},–]|and|to)*\(?\d+(?:[.-]\d+)*\)?){2}'

# Outside tables only, but for an equation's number in the cell beside it.
numbering:
  section: '^[\s\p{Zs}]*\d\d?\.\d\d?[\t\p{Zs}]+\p{L}'
  equation: '(?:^|\t|\p{Zs}{2})[\s\p{Zs}]*[(（][1-9]\d?\.[1-9]\d?[)）][\s\p{Zs}]*$'

# The sections in which every key number must match a claim. These see a title in NFKC and lower case.
answers:
  title: '摘\s*要|结论|结果|答案|\b(?:abstract|summary|conclusions?|results?|answers?)\b'
  run_in_title: '^[\s【\[*]*(?:摘\s*要|结论|答案?|abstract|summary|conclusion|answer)[\s*]*[:】\]]'
  keywords: '^[\s【\[*]*(?:关\s*键\s*[词字]|key\s*words?)'
  numbered_title: '^\s*(?:[一二三四五六七八九十]+、|\d\d?(?:\.\d\d?)*\.?\s+\pL|(?:问题|question|problem|task)\s*[\d一二三四五六七八九十]+\s*$)'

# A line of a PDF that is part of a sentence, and not of an equation or a chart.
prose: '[，。；]|\p{Han}{8}|(?:\b[a-z]{2,}\b.*){3}'

placeholder: '需补计算|待补充|\b(?:TODO|TBD)\b'

# Text from the skeleton, from Word's own prompts and from common contest templates, and unexpanded references.
template_text:
  skeleton: '【待填写[^】\n]*】?|\[FILL IN\b[^\]\n]*\]?'
  reference: '\{\{ *(?:claim|table|figure|code) *:[^{}\n]*\}\}'
  chinese_prompt: '(?:请在此处?|在此处|单击此处|点击此处)(?:输入|键入|填写|插入|添加)|关键词[1一][\s\p{Zs},，;；、]*关键词[2二]'
  english_prompt: '(?i:lorem ipsum|click (?:or tap )?here to enter text|your (?:title|text|summary|abstract) (?:goes )?here|keyword ?1[,; ]+keyword ?2)'
  chinese_instruction: '使用后请删除|会?使用后删除[)）]|请删除(?:括号内|本段|此段)|\p{Han} ?XXXX\b'
  summary_sheet: 'Use this template to begin typing'

# These see squeezed text in lower case.
abstract: '^[#【\[*]*(?:(?:[一二三四五六七八九十]|\d+|[ivx]+)[、.]?)?(?:摘要|abstract)|summary'
abstract_title: '^[^。,;!?]{1,60}摘要[:】]?$'
checking: 验证|检验|灵敏度|敏感性|validat|sensitiv

# These see text in NFKC and lower case, with its spaces. ARABIC and CHINESE stand for the question's number.
figure: '(?:图|\bfig(?:ure|\.))\s*\d+(?:[.-]\d+)*'
question: '(?:问\s*题|\b(?:question|problem|task|q))\s*ARABIC(?:\D|$)|问\s*题\s*CHINESE(?:[^一二三四五六七八九十]|$)|第\s*(?:CHINESE|ARABIC)\s*问'
chinese_numbers: [一, 二, 三, 四, 五, 六, 七, 八, 九, 十, 十一, 十二, 十三, 十四, 十五, 十六, 十七, 十八, 十九, 二十]

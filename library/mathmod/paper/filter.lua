-- A pandoc filter that lays out a contest paper: the title, the abstract's page, and section and equation numbers.

local abstract_titles = { ["摘要"] = true, summary = true, abstract = true, summarysheet = true }
local unnumbered_prefixes = { "参考文献", "references", "bibliography", "ai工具使用声明" }
local new_page_prefixes = { "附录", "appendi", "reportonuseofai" }
-- Word merges adjacent tables unless a paragraph separates them.
local table_end = '<w:p><w:pPr><w:pStyle w:val="TableEnd"/></w:pPr></w:p>'

local function normalize_title(header)
  return (pandoc.text.lower(pandoc.utils.stringify(header)):gsub("[ \t]", ""):gsub("　", ""))
end

local function has_prefix(title, prefixes)
  return pandoc.List(prefixes):find_if(function(prefix) return title:sub(1, #prefix) == prefix end) ~= nil
end

local function build_paragraph(style, inlines)
  return pandoc.Div(pandoc.Para(inlines), { ["custom-style"] = style })
end

local function is_manually_numbered(header)
  local title = pandoc.utils.stringify(header)
  return title:match("^%d%d?[. ]") or title:find("一、", 1, true) == 1
end

-- The docx writer drops raw TeX silently, so an equation environment is converted and anything else is an error.
local function convert_raw_tex(raw)
  if raw.format ~= "tex" then return nil end
  local environment, body = raw.text:match("^\\begin{(%a+)%*?}(.*)\\end{%a+%*?}%s*$")
  if environment == "equation" then return pandoc.Math("DisplayMath", body) end
  if environment == "align" then return pandoc.Math("DisplayMath", "\\begin{aligned}" .. body .. "\\end{aligned}") end
  error("TeX outside an equation is not supported: " .. raw.text, 0)
end

local function convert_raw_block(raw)
  local equation = convert_raw_tex(raw)
  return equation and pandoc.Para(equation)
end

-- A borderless table centers the equation, and aligns its number with the right margin.
local equation_table_start = [[
<w:tbl><w:tblPr><w:tblStyle w:val="EquationTable"/><w:tblW w:w="5000" w:type="pct"/></w:tblPr>
<w:tblGrid><w:gridCol w:w="8100"/><w:gridCol w:w="900"/></w:tblGrid>
<w:tr><w:tc><w:tcPr><w:tcW w:w="4500" w:type="pct"/></w:tcPr>]]
local equation_table_middle = '</w:tc><w:tc><w:tcPr><w:tcW w:w="500" w:type="pct"/><w:vAlign w:val="center"/></w:tcPr>'
local equation_count = 0

local function build_equation_blocks(equation)
  equation_count = equation_count + 1
  local label = equation.text:match("\\tag{(.-)}") or equation_count
  return {
    pandoc.RawBlock("openxml", equation_table_start),
    build_paragraph("Equation", { pandoc.Math("DisplayMath", (equation.text:gsub("\\tag{.-}", ""))) }),
    pandoc.RawBlock("openxml", equation_table_middle),
    build_paragraph("Equation Number", { pandoc.Str("(" .. label .. ")") }),
    pandoc.RawBlock("openxml", "</w:tc></w:tr></w:tbl>" .. table_end),
  }
end

-- Splits a paragraph at each display equation.
local function number_equations(paragraph)
  local blocks, inlines = pandoc.List(), pandoc.List()
  local function flush_inlines()
    if pandoc.utils.stringify(inlines):match("%S") or #inlines > 1 then blocks:insert(pandoc.Para(inlines)) end
    inlines = pandoc.List()
  end
  for _, inline in ipairs(paragraph.content) do
    if inline.mathtype == "DisplayMath" then
      flush_inlines()
      blocks:extend(build_equation_blocks(inline))
    else
      inlines:insert(inline)
    end
  end
  if #blocks == 0 then return nil end
  flush_inlines()
  return blocks
end

-- LibreOffice collapses columns that have no width. Each width is proportional to the column's longest cell.
local function set_column_widths(element)
  local rows = pandoc.List(element.head.rows):clone()
  for _, body in ipairs(element.bodies) do rows:extend(body.body) end
  local lengths, total_length = {}, 0
  for _, row in ipairs(rows) do
    for index, cell in ipairs(row.cells) do
      lengths[index] = math.max(lengths[index] or 6, math.min(#pandoc.utils.stringify(cell.contents) + 2, 40))
    end
  end
  for _, length in ipairs(lengths) do total_length = total_length + length end
  for index, length in ipairs(lengths) do
    element.colspecs[index] = { element.colspecs[index][1], length / total_length }
  end
  return { element, pandoc.RawBlock("openxml", table_end) }
end

local function prepend_section_number(header, counters)
  for level = 1, header.level - 1 do counters[level] = counters[level] or 1 end
  counters[header.level] = (counters[header.level] or 0) + 1
  for level = #counters, header.level + 1, -1 do counters[level] = nil end
  header.content = pandoc.List({ pandoc.Str(table.concat(counters, ".")), pandoc.Space() }) .. header.content
end

local function lay_out_sections(document)
  local headers = document.blocks:filter(function(block) return block.t == "Header" end)
  local has_title = #headers:filter(function(header) return header.level == 1 end) == 1 and headers[1].level == 1
  local is_numbering = not headers:find_if(is_manually_numbered)
  local counters, is_in_abstract = {}, false
  document.blocks = document.blocks:map(function(block)
    if block.t ~= "Header" then return block end
    if has_title then block.level = block.level - 1 end
    if block.level == 0 then return build_paragraph("Title", block.content) end
    local title = normalize_title(block)
    if abstract_titles[title] and #counters == 0 then
      is_in_abstract = true
      return build_paragraph("Abstract Heading", block.content)
    end
    local is_back_matter = block.level == 1 and has_prefix(title, new_page_prefixes)
    is_numbering = is_numbering and not is_back_matter
    if is_numbering and not has_prefix(title, unnumbered_prefixes) then prepend_section_number(block, counters) end
    if block.level == 1 and (is_in_abstract or is_back_matter) then
      is_in_abstract = false
      return build_paragraph("Page Heading", block.content)
    end
    return block
  end)
  return document
end

return {
  { RawInline = convert_raw_tex, RawBlock = convert_raw_block },
  { Para = number_equations, Table = set_column_widths },
  { Pandoc = lay_out_sections },
}

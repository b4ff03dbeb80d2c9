# The language of each contest's paper, and the page size in twentieths of a point.
contests:
  CUMCM: {language: zh, page: &a4 {width: 11906, height: 16838}}
  CPGMCM: {language: zh, page: *a4}
  MCM: &comap {language: en, page: {width: 12240, height: 15840}, team_header: true}
  ICM: *comap
  OTHER: {language: en, page: *a4}

# The margin applies unless a contest rule requires a wider one.
margin_mm: 25.4

languages:
  zh: {table: 表, figure: 图, appendix: 附录, first_line_indent: 480, line_spacing: 300}
  en: {table: Table, figure: Figure, appendix: Appendix, first_line_indent: 0, line_spacing: 260}

# The extensions of source code files.
code_extensions: [py, m, r, jl, c, cc, cpp, h, hpp, java, go, rs, js, sh, sql, lng, mod, gms, wl, do, sas, f90]

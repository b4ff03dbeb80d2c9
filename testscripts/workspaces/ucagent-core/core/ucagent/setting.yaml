lang: zh
template_overwrite: {GUIDE_DOC: Guide_Doc}
un_write_dirs: ["{DUT}", "{GUIDE_DOC}"]
guide_doc:
  path: "{GUIDE_DOC}"
  enable: true
  core_copy_policy: {default_action: retain, retain: [], override: [], ignore: []}
plugin: {search_paths: []}
skill: {use_skill: true}

ucagent-plugin-guide:
  authority: A
  title: UCAgent's guide to developing and releasing plugins
  url: https://github.com/XS-MLVP/UCAgent
ucagent-core:
  authority: B
  title: UCAgent's configuration, stage and plugin loaders
  url: https://github.com/XS-MLVP/UCAgent
python-packaging:
  authority: C
  title: setuptools, PEP 440 and PEP 508
  url: https://setuptools.pypa.io/en/latest/userguide/datafiles.html

agent-skills-spec:
  authority: A
  title: Agent Skills specification
  url: https://github.com/agentskills/agentskills/blob/main/docs/specification.mdx
agent-skills-clients:
  authority: B
  title: Agent Skills guide for client implementers
  url: https://github.com/agentskills/agentskills/blob/main/docs/client-implementation/adding-skills-support.mdx
claude-code-agents:
  authority: C
  title: Claude Code documentation on sub-agents
  url: https://code.claude.com/docs/en/sub-agents
claude-code-plugins:
  authority: C
  title: Claude Code plugin manifest reference
  url: https://code.claude.com/docs/en/plugins/manifest-reference
claude-code-marketplaces:
  authority: C
  title: Claude Code marketplace reference
  url: https://code.claude.com/docs/en/plugins/marketplace-reference
claude-code-hooks:
  authority: C
  title: Claude Code hooks reference
  url: https://code.claude.com/docs/en/hooks
host-reports:
  authority: E
  title: Public bug reports on skill and plugin loaders

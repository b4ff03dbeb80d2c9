description: Checks that Agent Skills, sub-agents and Claude Code plugins load correctly.
markers:
  - glob: "**/[Ss][Kk][Ii][Ll][Ll].[Mm][Dd]"
  - glob: "**/.claude-plugin/plugin.json"
  - glob: "**/.claude-plugin/marketplace.json"
  - {glob: "**/agents/**/*.md", subject: file}
  - {glob: "**/hooks/hooks.json", subject: file}
  - {glob: "**/.claude/settings.json", subject: file, contains: ['"hooks"']}
  - {glob: "**/.claude/settings.local.json", subject: file, contains: ['"hooks"']}
  - {glob: "**/.claude/skills/*.md", subject: file}
  - {glob: "**/.agents/skills/*.md", subject: file}
  - {glob: "**/skills", subject: file, dangling: true}
  - {glob: "**/skills/*", subject: file, dangling: true}
gates:
  - {name: layout, kinds: [skill, flat-file, dangling-link]}
  - {name: frontmatter, kinds: [skill, agent]}
  - {name: name, kinds: [skill]}
  - {name: description, kinds: [skill, agent]}
  - {name: portability, kinds: [skill, agent]}
  - {name: body, kinds: [skill]}
  - {name: references, kinds: [skill]}
  - {name: agent, kinds: [agent]}
  - {name: plugin, kinds: [plugin]}
  - {name: marketplace, kinds: [marketplace]}
  - {name: hooks, kinds: [hooks]}
decisions:
  list:
    description: List the name, description and path of every skill whose front matter is valid.
    subjects: true

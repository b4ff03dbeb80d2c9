description: Checks UCAgent plugins, their workflows and the output of a run, and stages a workspace.
markers:
  - {glob: "**/ucagent-plugin.toml", outside: true}
  - {glob: "**/pyproject.toml", contains: [ucagent.plugins]}
  - {glob: "**/.ucagent/setting.yaml", subject: file, outside: true}
  - {glob: "**/*.yaml", subject: file, line_starts: &keys ["mission:", "plugin:", "stage[", '"stage[', "'stage["]}
  - {glob: "**/*.yml", subject: file, line_starts: *keys}
  - {glob: "**/*functions_and_checks.md", outside: true}
  - {glob: "**/.ucagent/runtime_config.json", subject: file, outside: true}
skip: ["**/build", "**/*.egg-info"]
state: .ucagent
gates:
  - {name: manifest, kinds: &project [project]}
  - {name: pyproject, kinds: *project}
  - {name: provider, kinds: *project}
  - {name: requirements, kinds: *project}
  - {name: resources, kinds: *project}
  - {name: packaging, kinds: *project}
  - {name: dist, kinds: *project}
  - {name: checker, kinds: *project}
  - {name: tool, kinds: *project}
  - {name: skill, kinds: *project, each: views}
  - {name: config, kinds: &configured [project, config], each: views}
  - {name: workflow, kinds: *configured, each: views}
  - {name: guide-doc, kinds: *configured, each: views}
  - {name: discovery, kinds: *configured, each: views}
  - {name: release, kinds: *project}
  - {name: contract, kinds: [output, runtime]}

decisions:
  plugins:
    description: List the plugins that can be selected.
    unreadable: data
    flags: &layers
      core: &core {type: path, description: the directory of the ucagent package}
      home: {type: path, description: "the user's home directory, for the user settings layer"}
      workspace: {type: path, default: ., description: the workspace directory}
      config: {type: path, description: a configuration file}
      override: {type: pair, repeatable: true, description: "a value for a dotted path, which overrides every file"}
      env: {type: pair, repeatable: true, description: "a value for $(NAME: default)"}
      var:
        type: pair
        repeatable: true
        reserved: [DUT, OUT, WORKSPACE, Version]
        description: a template variable that the context factory would provide
      dut: {type: text, description: the design under test}
      output: {type: text, description: the output directory}
      plugin: {type: path, repeatable: true, description: "a plugin's path or ID"}
      plugin-workflow: &workflow {type: text, description: "ID:NAME, or a NAME that only one plugin declares"}
      site: {type: path, repeatable: true, description: a directory of installed distributions}
      no-use-skill: {type: boolean, description: disable skills}
  config:
    description: Merge the seven configuration layers, and report the origin of each value.
    unreadable: data
    flags: *layers
  copy-plan:
    description: List the documents, skills and templates that would be copied into a workspace.
    unreadable: data
    flags: &plan
      <<: *layers
      dut: {type: text, required: true, description: the design under test}
      plugin: {type: path, repeatable: true, required: true, description: "a plugin's path or ID"}

actions:
  init:
    description: Create a starter plugin project in an empty directory.
    flags:
      name: {type: text, required: true, description: the plugin's ID}
  validate:
    description: Load a plugin in a child process, and check its requirements.
    flags:
      <<: *layers
      plugin: {type: path, required: true, description: "the plugin's path or ID"}
      python: {type: text, default: python3, description: the Python interpreter}
      timeout: {type: integer, default: 60, minimum: 1, maximum: 1000000, description: the timeout in seconds}
  stage:
    description: Copy and render the files of the copy plan into a workspace.
    unreadable: data
    flags:
      <<: *plan
      workspace: {type: path, writable: true, default: ., description: the workspace directory}
      overwrite:
        type: boolean
        needs_user: true
        description: replace edited documents and skills, and render the templates even if their target exists
      no-templates: {type: boolean, description: do not render templates}
      template-cfg-override: {type: path, description: a YAML mapping of additional template variables}

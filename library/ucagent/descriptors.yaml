# The descriptor classes that a provider instantiates, and the modules that export them.
modules: [ucagent.plugins, ucagent.core.plugins]
classes:
  Plugin:
    fields: [
      name, version, description, root, tool_factories, workflows, requires_ucagent, python_requirements,
      command_requirements, assets, api_version, checkers, guide_doc_paths, skill_paths, runtime_config_keys,
    ]
    required: [name, version, description, root]
    # Keywords that newer cores accept. Their values are not checked.
    later: [manager_tools, runtime_hooks, command_factories]
  PluginWorkflow:
    fields: [
      name, config_file, guide_doc_paths, template_dir, skill_paths, python_requirements, command_requirements,
      template_target, template_context_factory, runtime_config_keys,
    ]
    required: [name, config_file]
  CommandRequirement:
    fields: [name, alternatives, version_args, required_subcommands]
    required: [name, alternatives]

# The fields whose value is a tuple.
sequences: [
  tool_factories, workflows, python_requirements, command_requirements, assets, checkers, guide_doc_paths,
  skill_paths, runtime_config_keys, alternatives, version_args, required_subcommands,
]

# The fields that name resources, and the entry kinds that each accepts.
resources:
  config_file: [file]
  template_dir: [folder]
  skill_paths: [folder]
  guide_doc_paths: [file, folder]
  assets: [file, folder]

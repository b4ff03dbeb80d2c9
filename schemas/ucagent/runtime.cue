package ucagent

// .ucagent/runtime_config.json
#RuntimeConfig: {
	schema_version!: 1 | error("must be the integer 1")
	DUT!:            #Text
	OUT!:            #Text
	runtime_options!: {...}
	launch_context?: {
		config_file!:          _
		plugin_selectors!:     _
		plugin_workflow!:      _
		workflow_config_file!: _
	}
	plugin_options?: [string]: null | bool | number | string | error("must be text, a number, a boolean or null")
	...
}

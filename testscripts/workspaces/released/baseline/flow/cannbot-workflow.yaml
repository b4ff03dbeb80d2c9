schema: 1
stagse: []

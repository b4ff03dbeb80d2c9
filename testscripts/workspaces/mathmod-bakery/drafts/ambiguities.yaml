ambiguities: []

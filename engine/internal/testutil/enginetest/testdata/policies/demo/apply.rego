package demo.do.apply

effects := json.unmarshal(input.flags.effects)

answer := {}

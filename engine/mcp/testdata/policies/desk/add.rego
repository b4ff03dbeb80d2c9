package desk.do.add

answer := {"total": workspace.read("total.json").value.total + 1}

effects := [{"op": "write", "path": "total.json", "json": answer}]

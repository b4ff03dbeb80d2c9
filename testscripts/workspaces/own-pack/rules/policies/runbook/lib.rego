package runbook.lib

doc := workspace.read(filepath.join(input.subject.path, "runbook.yaml"))

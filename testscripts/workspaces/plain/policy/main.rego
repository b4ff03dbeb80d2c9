package main

deny_latest contains $"{container.name} uses the latest tag" if {
	some container in input.spec.template.spec.containers
	endswith(container.image, ":latest")
}

warn contains $"{input.metadata.name} has a single replica" if input.spec.replicas == 1

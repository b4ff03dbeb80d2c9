package main

deny_latest contains "a container uses the latest tag" if {
	some container in input.containers
	endswith(container.image, ":latest")
}

warn contains $"{input.name} has a single replica" if input.replicas == 1

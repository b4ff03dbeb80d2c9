package main

pod := input.spec.template.spec

deny contains sprintf("%s shares the host's network", [input.metadata.name]) if pod.hostNetwork

deny_unpinned contains sprintf("%s: the image of %s has no version", [input.metadata.name, container.name]) if {
	some container in pod.containers
	not regex.match(`:v\d+\.\d+$`, container.image)
}

deny_requests contains sprintf("%s: %s requests no %s", [input.metadata.name, container.name, resource]) if {
	some container in pod.containers
	some resource in ["cpu", "memory"]
	not container.resources.requests[resource]
}

violation_owner contains {"msg": sprintf("%s has no owner", [input.metadata.name])} if {
	not input.metadata.annotations.owner
}

warn contains sprintf("%s is served without TLS", [input.metadata.name]) if {
	input.kind == "Ingress"
	not input.spec.tls
}

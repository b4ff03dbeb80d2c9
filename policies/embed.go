// Package policies contains each pack's pack.yaml and Rego, for the built-in packs.
package policies

import "embed"

// FS has one directory for each pack.
//
//go:embed */*
var FS embed.FS

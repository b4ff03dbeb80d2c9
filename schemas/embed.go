// Package schemas contains each pack's CUE definitions, for the built-in packs.
package schemas

import "embed"

// FS has one directory for each pack.
//
//go:embed */*
var FS embed.FS

// Package library contains the data that each pack's policies consult, for the built-in packs.
package library

import "embed"

// FS has one directory for each pack.
//
//go:embed */*
var FS embed.FS

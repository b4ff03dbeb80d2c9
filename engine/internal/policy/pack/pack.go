package pack

import (
	"io/fs"
	"path"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// Pack is a named set of gates, decisions and actions.
type Pack struct {
	Name string
	Manifest
	// ReservedByOthers contains the globs of the directories that other packs reserve.
	ReservedByOthers []string

	root *Root
	// loadCommands decodes the manifest's commands on first use.
	loadCommands func() (*CommandManifest, error)
	// base is the pack that this one extends, and extensions are the packs that extend this one.
	base       *Pack
	extensions []*Pack
}

// The optional rules that the engine queries, each as a package and a rule name for [Pack.Ref].
var (
	SubjectsRule = []string{"subjects", "found"}
	FactsRule    = []string{"facts", "shared"}
	GuardRule    = []string{"guard", "denials"}
	IdleRule     = []string{"guard", "idle"}
	WaitsRule    = []string{"stop", "waits"}
	RolesRule    = []string{"host_agents", "roles"}
	DiagramsRule = []string{"report", "diagrams"}
)

// entryPoints are the rules that a pack must define if it has their package.
var entryPoints = [][]string{SubjectsRule, FactsRule, GuardRule, WaitsRule, RolesRule}

// IsBuiltIn reports whether the pack is embedded in the program.
func (p *Pack) IsBuiltIn() bool { return p.root == builtInRoot }

// Package returns the Rego package for a part of the pack, such as "demo.ask.next".
func (p *Pack) Package(parts ...string) string {
	return ToIdentifier(strings.Join(append([]string{p.Name}, parts...), "."))
}

// Packages returns the Rego packages that contain a gate's rules.
func (p *Pack) Packages(gate *GateSpec) []string {
	packages := []string{p.Package(gate.Name)}
	if len(gate.Shares) > 0 {
		packages = append(packages, p.Package(sharedPackage))
	}
	for _, extension := range p.extensions {
		packages = append(packages, extension.Package(gate.Name))
	}
	return packages
}

// Ref returns the reference to a rule of the pack.
func (p *Pack) Ref(parts ...string) ast.Ref {
	ref := ast.Ref{ast.DefaultRootDocument}
	for name := range strings.SplitSeq(p.Package(parts...), ".") {
		ref = append(ref, ast.StringTerm(name))
	}
	return ref
}

// Skills returns the directory of the pack's library that contains its Agent Skills. It may not exist.
func (p *Pack) Skills() (fs.FS, error) { return fs.Sub(p.root.library.FS, path.Join(p.Name, "skill")) }

// ToIdentifier converts a name to a Rego identifier: guide-doc becomes guide_doc.
func ToIdentifier(name string) string { return strings.ReplaceAll(name, "-", "_") }

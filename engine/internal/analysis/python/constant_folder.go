package python

import (
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// ConstantFolder evaluates one query about the modules under some import roots.
type ConstantFolder struct {
	// ReadErrors contains the errors of the modules that were needed and could not be read.
	ReadErrors []*document.ReadError

	sources *Sources
	roots   []string
	modules map[string]*module
	// activeStarImports contains the star imports that the current lookup passes through, to stop cycles.
	activeStarImports           map[*binding]bool
	stepCount, depth, callDepth int
}

// NewConstantFolder returns a constant folder that searches roots in order.
func (s *Sources) NewConstantFolder(roots []string) *ConstantFolder {
	return &ConstantFolder{sources: s, roots: roots, modules: map[string]*module{}, activeStarImports: map[*binding]bool{}}
}

// takeStep counts one step, and reports whether the step limit allows it.
func (f *ConstantFolder) takeStep() bool {
	f.stepCount++
	return f.stepCount <= limits.FoldSteps
}

// chargeForLength counts the steps for work that is proportional to length.
func (f *ConstantFolder) chargeForLength(length int) {
	const lengthPerStep = 64
	f.stepCount += length / lengthPerStep
}

// recurse calls compute one level deeper, or returns unknown if the depth or step limit is reached.
func (f *ConstantFolder) recurse(compute func() Value) Value {
	if f.depth >= limits.FoldDepth || !f.takeStep() {
		return unknown
	}
	f.depth++
	defer func() { f.depth-- }()
	return compute()
}

// withDefaultLocation gives value the location of fallbackSource if it has none.
func withDefaultLocation(value, fallbackSource Value) Value {
	if value.Path == "" {
		value.Location = fallbackSource.Location
	}
	return value
}

// FoldTarget returns the value of "module:attribute", or the module itself for "module:".
func (f *ConstantFolder) FoldTarget(target string) Value {
	name, attributes, _ := strings.Cut(strings.Join(strings.Fields(target), ""), ":")
	m := f.findModule(name)
	if m == nil {
		return Value{Kind: Missing, Name: "module", Position: document.Start}
	}
	moduleValue := f.resolveModule(name)
	if attributes == "" {
		return moduleValue
	}
	names := strings.Split(attributes, ".")
	value, isBound := f.lookUpMember(m, names[0], nil)
	if !isBound {
		return Value{Kind: Missing, Name: "attribute", Location: moduleValue.Location}
	}
	for _, attributeName := range names[1:] {
		value = f.foldAttribute(value, attributeName)
	}
	return withDefaultLocation(value, moduleValue)
}

// FindDefinition returns the class or function whose statement is at position in the module name. The parameters of
// enclosing functions are unknown.
func (f *ConstantFolder) FindDefinition(name string, position document.Position) Value {
	m := f.findModule(name)
	if m == nil || !f.loadModule(m) || m.source.definitions[position] == nil {
		return unknown
	}

	s := m.source.definitions[position]
	return newDefinitionReference(m.enterScope(s.parent), s)
}

// enterScope returns a frame for s in which all parameters, and those of the enclosing functions, are unknown.
func (m *module) enterScope(s *scope) *frame {
	if s.parent == nil {
		return m.top
	}
	return newFrame(m, s, m.enterScope(s.parent))
}

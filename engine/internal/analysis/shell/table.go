package shell

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/rulegate/evaluate/library"
)

// programSpec is an entry of library/core/programs.yaml. A list of options is a space-separated string.
type programSpec struct {
	// ValueOptions lists the options that take a value.
	ValueOptions string `yaml:"values"`
	// Style is "" for getopt, "single-dash" if -name is one option, or "bundled" for the first word of tar.
	Style string `yaml:"style"`
	// ScriptOptions lists the options that give a script. Without one of them, the first operand is the script.
	ScriptOptions string `yaml:"script"`
	// IsModule is set if "python -m" runs the program too.
	IsModule bool `yaml:"module"`
	// Handler names the function for arguments that Changes cannot describe.
	Handler string       `yaml:"handler"`
	Wrapper *wrapperSpec `yaml:"wrapper"`
	Sources *sourcesSpec `yaml:"sources"`
	Changes []changeSpec `yaml:"changes"`
}

// programIndex contains the table without parsing it, since the hook starts anew for each tool call.
type programIndex struct {
	// specs parses an entry on first use.
	specs          map[string]func() (*programSpec, error)
	hasSubcommands map[string]bool
}

const programTablePath = "core/programs.yaml"

var loadProgramIndex = sync.OnceValue(func() programIndex {
	source, _ := fs.ReadFile(library.FS, programTablePath) // it is embedded
	index := programIndex{specs: map[string]func() (*programSpec, error){}, hasSubcommands: map[string]bool{}}
	for _, entry := range splitEntries(string(source)) {
		keyLine, _, _ := strings.Cut(entry, "\n")
		key, _, _ := strings.Cut(keyLine+" ", ": ")
		parse := sync.OnceValues(func() (*programSpec, error) { return parseSpec(entry[len(key)+1:]) })
		for name := range strings.SplitSeq(key, ", ") {
			index.specs[name] = parse
			if parent, _, isSubcommand := strings.CutLast(name, " "); isSubcommand {
				index.hasSubcommands[parent] = true
			}
		}
	}
	return index
})

// splitEntries splits a YAML mapping before each line that starts with a key.
func splitEntries(source string) (entries []string) {
	start, offset := -1, 0
	for line := range strings.Lines(source) {
		if !strings.ContainsAny(line[:1], " #\r\n") {
			if start >= 0 {
				entries = append(entries, source[start:offset])
			}
			start = offset
		}
		offset += len(line)
	}
	return append(entries, source[start:])
}

func parseSpec(text string) (*programSpec, error) {
	spec := &programSpec{}
	if strings.HasPrefix(text, " {}") {
		return spec, nil
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	return spec, decoder.Decode(spec)
}

// lookupSpec returns the entry for name, or nil.
func (a *Analyzer) lookupSpec(name string) *programSpec {
	parse := loadProgramIndex().specs[name]
	if parse == nil {
		return nil
	}
	spec, err := parse()
	if err != nil {
		a.setError(fmt.Errorf("library/%s: the entry of %s is invalid: %w", programTablePath, name, err))
	}
	return spec
}

// findSpec returns the most specific entry for a command, or nil, and args without the subcommands of that entry.
func (a *Analyzer) findSpec(name string, args []string) (*programSpec, []string) {
	spec := a.lookupSpec(name)
	if !loadProgramIndex().hasSubcommands[name] || (spec != nil && spec.Handler != "") {
		return spec, args
	}
	valueOptions := ""
	if spec != nil {
		valueOptions = spec.ValueOptions
	}
	index := len(args) - len(parseLeadingArgs(args, valueOptions).operands)
	if index == len(args) {
		return spec, args
	}
	subcommandSpec, subcommandArgs := a.findSpec(name+" "+args[index], slices.Concat(args[:index], args[index+1:]))
	if subcommandSpec == nil {
		return spec, args
	}
	return subcommandSpec, subcommandArgs
}

// isReadOnly reports whether program changes none of the paths in its arguments.
func (a *Analyzer) isReadOnly(program string) bool {
	spec := a.lookupSpec(program)
	return spec != nil && spec.Handler == "" && spec.Wrapper == nil && len(spec.Changes) == 0
}

// parseArgs parses the arguments of the program. Its operands do not include a script.
func (p *programSpec) parseArgs(args []string) *arguments {
	args = slices.Clone(args)
	switch p.Style {
	case "single-dash":
		for i, arg := range args {
			if len(arg) > 1 && arg[0] == '-' && arg[1] != '-' {
				args[i] = "-" + arg
			}
		}
	case "bundled":
		args = expandBundledOptions(args, strings.Fields(p.ValueOptions))
	}
	if p.ScriptOptions == "" {
		return parseArgs(args, p.ValueOptions)
	}
	// BSD sed takes an empty backup suffix as a separate argument.
	parsed := parseArgs(slices.DeleteFunc(args, func(arg string) bool { return arg == "" }), p.ValueOptions)
	if !parsed.hasListedOption(p.ScriptOptions) {
		parsed.operands = parsed.operandsFrom(1)
	}
	return parsed
}

// expandBundledOptions converts "czf FILE" to "-c -z -f FILE".
func expandBundledOptions(args, valueOptions []string) (expanded []string) {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return args
	}
	rest := args[1:]
	for _, letter := range args[0] {
		expanded = append(expanded, "-"+string(letter))
		if len(rest) > 0 && slices.Contains(valueOptions, string(letter)) {
			expanded, rest = append(expanded, rest[0]), rest[1:]
		}
	}
	return append(expanded, rest...)
}

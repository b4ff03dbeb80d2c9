package shell

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// recordProgram records the paths that program would change.
func (s *scope) recordProgram(program string, args []string, stdin string) {
	spec, specArgs := s.findSpec(program, args)
	if isPython(program) {
		spec, specArgs = s.findModuleSpec(args)
	}
	if spec == nil {
		s.recordPathArguments(MaybeWrite, args)
		return
	}
	s.runHandler(spec.Handler, program, specArgs, stdin)
	s.recordChanges(spec, specArgs)
}

// findModuleSpec is findSpec for the arguments of Python.
func (s *scope) findModuleSpec(args []string) (*programSpec, []string) {
	module, moduleArgs := findPythonModule(args)
	spec := s.lookupSpec(module)
	if spec == nil || !spec.IsModule {
		return nil, nil
	}
	return s.findSpec(module, moduleArgs)
}

func (s *scope) runHandler(handler, program string, args []string, stdin string) {
	switch handler {
	case "":
	case "copy":
		s.recordCopy(program, args)
	case "find":
		s.recordFind(args)
	case "git":
		s.recordGit(args, stdin)
	case "apply_patch":
		if len(args) > 0 {
			s.recordApplyPatch(args[0])
		} else {
			s.recordApplyPatch(s.readReferencedFiles(stdin))
		}
	case "evaluate":
		s.recordEvaluate(args)
	case "patch":
		s.recordPatchProgram(args, stdin)
	case "wget":
		s.recordWget(args)
	default:
		s.setError(fmt.Errorf("library/%s: %s has the unknown handler %q", programTablePath, program, handler))
	}
}

func (s *scope) recordWget(args []string) {
	parsed := parseArgs(args, "O P U output-document directory-prefix")
	dir := parsed.optionValue("P", "directory-prefix")
	if dir == "" || parsed.hasOption("O", "output-document") {
		s.recordOutputFile(parsed.optionValue("O", "output-document"))
		return
	}
	for _, operand := range parsed.operands {
		if strings.Contains(operand, "/") { // a URL
			s.record(Write, dir+"/"+path.Base(operand))
		}
	}
}

func (s *scope) recordEvaluate(args []string) {
	parsed := parseArgs(args, "output write-baseline policy root")
	switch parsed.operandAt(0) {
	case "ask":
	case "do": // the action's pack decides whether it writes there
		s.recordWithIntent(MaybeWrite, Write, parsed.optionValue("output"))
	case "new":
		manifestPath := path.Join(parsed.optionValue("policy"), "policies", parsed.operandAt(1), "pack.yaml")
		s.recordWithIntent(MaybeWrite, Write, manifestPath)
	default:
		for _, output := range parsed.optionValues("output") {
			s.recordOutputFile(output)
		}
		s.record(Write, parsed.optionValue("write-baseline"))
	}
}

// recordOutputFile records a write to name, unless it is "-" for standard output.
func (s *scope) recordOutputFile(name string) {
	if name != "-" {
		s.record(Write, name)
	}
}

// recordPathArguments is for a program that applies intent to those of args that are paths, where it is not known
// which those are. The intent of an unknown program is MaybeWrite.
func (s *scope) recordPathArguments(intent Op, args []string) {
	isExcludeOption := func(word string) bool {
		name, isLong := strings.CutPrefix(word, "--")
		return isLong && (name == "ignore" || slices.Contains(excludeOptions, name))
	}
	for i, arg := range args {
		option, value, _ := strings.Cut(arg, "=")
		if isExcludeOption(option) || (i > 0 && isExcludeOption(args[i-1])) {
			continue
		}
		if strings.HasPrefix(arg, "-") {
			arg = value
		}
		if !s.isProseOrCode(arg) {
			s.recordWithIntent(MaybeWrite, intent, arg)
		}
	}
}

// excludeOptions are the long options by which programs conventionally take paths to skip.
var excludeOptions = []string{
	"exclude", "exclude-dir", "extend-exclude", "force-exclude", "skip", "extend-skip", "skip-glob", "ignore-pattern",
}

func (s *scope) isProseOrCode(word string) bool {
	return strings.ContainsAny(word, " \t\n") && !paths.Exists(s.joinWorkingDir(word))
}

// recordCopy is for cp, mv, ln and install, which take sources and a target.
func (s *scope) recordCopy(program string, args []string) {
	parsed := parseArgs(args, "t S m o g target-directory suffix mode owner group")
	sources, target := parsed.operands, parsed.optionValue("t", "target-directory")
	isTargetDir := target != ""
	last := len(sources) - 1
	switch {
	case program == "install" && parsed.hasOption("d", "directory"):
		s.record(Mkdir, sources...)
		return
	case isTargetDir:
	case last > 0:
		sources, target = sources[:last], sources[last]
		isTargetDir = !parsed.hasOption("T", "no-target-directory") &&
			(last > 1 || strings.HasSuffix(target, "/") || s.isDir(target))
	case program == "ln":
		target, isTargetDir = ".", true
	}
	if program == "mv" {
		s.record(Remove, sources...)
	}
	if !isTargetDir {
		s.record(Write, target)
		return
	}
	for _, source := range sources {
		if name := path.Base(source); name == "." {
			s.recordWithIntent(MaybeWrite, Write, target)
		} else {
			s.record(Write, target+"/"+name)
		}
	}
}

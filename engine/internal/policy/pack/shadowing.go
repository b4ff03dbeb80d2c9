package pack

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/language/rego"
)

const (
	// libRoot contains the packages that packs share. Each root can add to it.
	libRoot = "lib"
	// privateLibRoot replaces libRoot in the path of a built-in package that a user's package shadows.
	privateLibRoot = "_lib"
)

// shadowing keeps the built-in lib from conflicting with a user's, so that adding to it breaks no policy.
// After a conflict, the user's modules see the user's package, and the built-in modules see the built-in one.
// This requires that built-in modules name the package in each reference, and never import all of data.lib.
type shadowing struct {
	// packages contains the built-in packages that move to privateLibRoot, such as "lib.paths".
	packages map[string]bool
	// userFileNames contains the names in messages of the user's lib files. The compiler needs distinct names.
	userFileNames map[string]bool
}

// detectShadowing ignores the files that cannot be read or parsed, which are reported when they are loaded.
func detectShadowing(language *rego.Language, userRoots []*Root) shadowing {
	result := shadowing{packages: map[string]bool{}, userFileNames: map[string]bool{}}
	var userPaths []string
	for _, root := range userRoots {
		files, _ := root.listModules(libRoot)
		for _, file := range files {
			result.userFileNames[file.name] = true
			if file.packageName == libRoot {
				userPaths = append(userPaths, listRulePaths(language, file)...)
			} else {
				userPaths = append(userPaths, file.packageName)
			}
		}
	}
	if len(userPaths) == 0 {
		return result
	}
	builtInFiles, _ := builtInRoot.listModules(libRoot)
	for _, file := range builtInFiles {
		if slices.ContainsFunc(userPaths, func(userPath string) bool { return hasConflict(language, file, userPath) }) {
			result.packages[file.packageName] = true
		}
	}
	return result
}

// hasConflict reports whether a user's package or rule at userPath conflicts with a built-in file.
// One below the file's package conflicts only with a rule of the same name.
func hasConflict(language *rego.Language, builtIn *moduleFile, userPath string) bool {
	if isWithin(builtIn.packageName, userPath) {
		return true
	}
	return isWithin(userPath, builtIn.packageName) &&
		slices.ContainsFunc(listRulePaths(language, builtIn), func(rule string) bool { return pathsOverlap(userPath, rule) })
}

// listRulePaths returns the data path of each rule in file.
func listRulePaths(language *rego.Language, file *moduleFile) (dataPaths []string) {
	module, err := file.parse(language)
	if err != nil {
		return nil
	}
	for _, rule := range module.Rules {
		dataPaths = append(dataPaths, formatDataPath(module.Package.Path.Extend(rule.Head.Ref())))
	}
	return dataPaths
}

// relocateFile gives a built-in file its private package if it is shadowed, and a name that no user's file has.
func (s shadowing) relocateFile(file *moduleFile) {
	if file.root != builtInRoot {
		return
	}
	if s.packages[file.packageName] {
		file.packageName = privateLibRoot + strings.TrimPrefix(file.packageName, libRoot)
	}
	if s.userFileNames[file.name] {
		file.name = "built-in/" + file.name
	}
}

// rewriteModule redirects a built-in module's package and references from shadowed packages to their private paths.
func (s shadowing) rewriteModule(file *moduleFile, module *ast.Module) {
	if file.root != builtInRoot || len(s.packages) == 0 {
		return
	}
	redirectRef := func(ref ast.Ref) {
		for name := range s.packages {
			if isWithin(formatDataPath(ref), name) {
				ref[1] = ast.StringTerm(privateLibRoot).SetLocation(ref[1].Location)
			}
		}
	}
	redirectRef(module.Package.Path)
	walkDataRefs(module, redirectRef)
}

package python

import (
	"path"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// newPath normalizes a path as pathlib does, which keeps "..".
func newPath(text string, fromFile bool) Value {
	name := strings.Join(
		slices.DeleteFunc(strings.Split(text, "/"), func(part string) bool { return part == "" || part == "." }),
		"/",
	)
	switch {
	case len(name) > limits.FoldSize:
		return unknown
	case path.IsAbs(text):
		name = "/" + name
	case name == "":
		name = "."
	}
	return Value{Kind: Path, Name: name, FromFile: fromFile}
}

func joinPaths(parts ...Value) Value {
	joined := newPath(".", false)
	for _, part := range parts {
		if text, ok := part.asString(); ok {
			part = newPath(text, false)
		}
		switch {
		case part.Kind != Path || joined.Kind != Path:
			return unknown
		case path.IsAbs(part.Name):
			joined = part
		default:
			joined = newPath(joined.Name+"/"+part.Name, joined.FromFile)
		}
	}
	return joined
}

func parentPath(receiver Value) Value {
	if receiver.Kind != Path {
		return unknown
	}
	dir, _ := path.Split(receiver.Name)
	return newPath(dir, receiver.FromFile)
}

func foldPathAttribute(receiver Value, name string) Value {
	switch {
	case name == "parent":
		return parentPath(receiver)
	case name == "parents" && len(receiver.Name) < limits.FoldDepth:
		parents := Value{Kind: Sequence}
		for parent := parentPath(receiver); parent.Name != receiver.Name; receiver, parent = parent, parentPath(parent) {
			parents.Items = append(parents.Items, parent)
		}
		return limitSize(parents)
	default:
		return unknown
	}
}

func (f *ConstantFolder) foldPathMethod(receiver Value, name string, args []Value) Value {
	switch {
	case name == "joinpath":
		return joinPaths(append([]Value{receiver}, args...)...)
	case name == "with_name" && len(args) == 1:
		return joinPaths(parentPath(receiver), args[0])
	case receiver.Kind != Path || !path.IsAbs(receiver.Name): // the remaining methods depend on the working directory
		return unknown
	case name == "absolute":
		return receiver
	case name == "abspath":
		return newPath(path.Clean(receiver.Name), receiver.FromFile)
	case name == "resolve" || name == "realpath":
		return f.resolveSymlinks(receiver)
	default:
		return unknown
	}
}

// resolveSymlinks follows the symlinks that stay in the workspace.
func (f *ConstantFolder) resolveSymlinks(receiver Value) Value {
	snap := f.sources.snap
	if name, inside := receiver.RelativeTo(snap.Dir); inside {
		entry := snap.Resolve(name)
		if entry.Kind == snapshot.File || entry.Kind == snapshot.Directory {
			return newPath(snap.AbsolutePath(entry.Real), true)
		}
	}
	return newPath(path.Clean(receiver.Name), receiver.FromFile)
}

// RelativeTo returns a path that was built from __file__ relative to dir, and whether it is inside dir.
func (v Value) RelativeTo(dir string) (string, bool) {
	rest, hasPrefix := strings.CutPrefix(v.Name+"/", strings.TrimSuffix(dir, "/")+"/")
	if !hasPrefix || !v.FromFile {
		return v.Name, false
	}
	return newPath(rest, true).Name, true
}

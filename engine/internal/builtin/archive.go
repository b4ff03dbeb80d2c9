package builtin

import (
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/parser/archive"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

func archiveFunctions() []Function {
	return []Function{{
		Name: "archive.read",
		Description: "Reads a `.tar.gz` or `.tgz` file, or any other file as a zip, and returns `{path, names, texts}`. " +
			"`names` lists the members except directories, and `texts` maps each name that matches the glob to its text. " +
			"For a corrupt archive it returns `{path, error}` and fails the gate.",
		Parameters: types.Args(types.Named("path", types.S), types.Named("glob", types.S)), Result: AnyObject,
		Call: readArchive,
	}, {
		Name: "archive.members",
		Description: "Reads a zip as `{path, members}`, each member being `{name, sha256, encrypted, link}`. " +
			"A name is decoded as UTF-8 or else GB18030, and is not sanitized. " +
			"The hash is `\"\"` for a directory and for an encrypted member. " +
			"For a corrupt zip it returns `{path, error}` and fails the gate.",
		Parameters: types.Args(types.Named("path", types.S)), Result: AnyObject,
		Call: readZipMembers,
	}, {
		Name: "archive.digest",
		Description: "Returns the SHA-256 of the file that a `zip` [effect](actions.md#effects) " +
			"with these members writes.",
		Parameters: types.Args(types.Named("members", AnyObject)), Result: types.S,
		Call: func(session *Session, args []*ast.Term) (*ast.Term, error) {
			content, err := BuildZip(session.Snapshot, args[0])
			return ast.StringTerm(fmt.Sprintf("%x", sha256.Sum256(content))), err
		},
	}}
}

// BuildZip returns a zip of members, an object that maps member names to workspace paths.
func BuildZip(snap *snapshot.Snapshot, members *ast.Term) ([]byte, error) {
	var paths map[string]string
	if members == nil || ast.As(members.Value, &paths) != nil {
		return nil, errors.New("a zip needs members, as an object of names and paths")
	}
	return snap.BuildZip(paths)
}

func readZipMembers(session *Session, args []*ast.Term) (*ast.Term, error) {
	path := terms.String(args[0])
	members, err := snapshot.Decode(session.Snapshot, path, "members", archive.Members)
	if err != nil {
		return session.ReportReadError(document.WithPath(path, err)), nil
	}
	list := terms.ArrayOf(members, func(member archive.Member) *ast.Term {
		return ast.ObjectTerm(
			terms.Field("name", member.Name), terms.Field("sha256", member.SHA256),
			terms.Field("encrypted", member.Encrypted), terms.Field("link", member.Link),
		)
	})
	return ast.ObjectTerm(terms.Field("path", path), terms.TermField("members", list)), nil
}

func readArchive(session *Session, args []*ast.Term) (*ast.Term, error) {
	path, glob := terms.String(args[0]), terms.String(args[1])
	if !doublestar.ValidatePattern(glob) {
		return nil, fmt.Errorf("%q is not a valid glob", glob)
	}
	contents, err := session.Snapshot.ReadArchive(path, glob)
	if err != nil {
		return session.ReportReadError(document.WithPath(path, err)), nil
	}
	var texts [][2]*ast.Term
	for name, text := range contents.Texts {
		texts = append(texts, terms.Field(name, text))
	}
	return ast.ObjectTerm(
		terms.Field("path", path),
		terms.TermField("names", buildStringArray(contents.Names)),
		terms.TermField("texts", ast.ObjectTerm(texts...)),
	), nil
}

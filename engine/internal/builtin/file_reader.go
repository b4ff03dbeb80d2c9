package builtin

import (
	"io"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/parser/table"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

func fileReaderFunctions() []Function {
	return []Function{newDocxReader(), newPDFReader(), newTextReader()}
}

func newTextReader() Function {
	return newFileReader("text.read",
		"Reads a text file as `{path, text}`, in the encodings that a CSV file may have: "+
			"UTF-8, GB18030, or UTF-16 with a byte order mark.",
		table.ReadText, func(text string) [][2]*ast.Term { return [][2]*ast.Term{terms.Field("text", text)} })
}

// newFileReader returns a builtin that reads a file with read, and returns its path and the result of buildFields. The
// result is cached for the snapshot.
func newFileReader[T any](
	name, description string,
	read func(*io.SectionReader, *limits.Limits) (T, error),
	buildFields func(T) [][2]*ast.Term,
) Function {
	return Function{
		Name: name,
		Description: description + " For an unreadable file it returns `{path, error}`, " +
			"and fails the gate unless the option `optional` is true.",
		Parameters: types.Args(types.Named("path", types.S), types.Named("options", AnyObject)), Result: AnyObject,
		Call: func(session *Session, args []*ast.Term) (*ast.Term, error) {
			path := terms.String(args[0])
			var options struct {
				Optional bool `json:"optional"`
			}
			if err := terms.Decode(args[1], &options); err != nil {
				return nil, err
			}
			result, err := snapshot.Decode(
				session.Snapshot,
				path,
				name,
				func(file *io.SectionReader, lim *limits.Limits) (*ast.Term, error) {
					content, err := read(file, lim)
					if err != nil {
						return nil, err
					}
					return ast.ObjectTerm(append(buildFields(content), terms.Field("path", path))...), nil
				},
			)
			switch {
			case err == nil:
				return result, nil
			case options.Optional:
				return ErrorResult(document.WithPath(path, err)), nil
			default:
				return session.ReportReadError(document.WithPath(path, err)), nil
			}
		},
	}
}

package builtin

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

func commonmarkFunctions() []Function {
	markdown := types.Named("page", AnyObject)
	return []Function{{
		Name: "commonmark.local_links",
		Description: "Returns `{index, path}` for each of a Markdown document's `links` that is neither a URL nor only a " +
			"fragment. `path` is the link's target without its query and fragment, and with `%` escapes decoded. " +
			"The list is empty for a document that has an error.",
		Parameters: types.Args(markdown), Result: AnyArray,
		Call: func(session *Session, args []*ast.Term) (*ast.Term, error) {
			return listLocalLinks(session, args[0], func(string) bool { return true })
		},
	}, {
		Name:        "commonmark.dead_links",
		Description: "Like `commonmark.local_links`, but only the links whose `path`, relative to `folder`, does not exist.",
		Parameters:  types.Args(markdown, types.Named("folder", types.S)), Result: AnyArray,
		Call: listDeadLinks,
	}, {
		Name: "commonmark.malformed_fences",
		Description: "Returns `{index, format, text, error}` for each of a Markdown document's `fences` that is closed and " +
			"has a syntax error. `formats` maps each language to check, in lower case, to `json` or `yaml`. " +
			"The list is empty for a document that has an error.",
		Parameters: types.Args(markdown, types.Named("formats", AnyObject)), Result: AnyArray,
		Call: listMalformedFences,
	}}
}

func listDeadLinks(session *Session, args []*ast.Term) (*ast.Term, error) {
	dir := terms.String(args[1])
	kinds := map[string]snapshot.Kind{}
	return listLocalLinks(session, args[0], func(name string) bool {
		if kinds[name] == "" {
			kinds[name] = session.Snapshot.Resolve(joinPath(dir, name)).Kind
		}
		return kinds[name] == snapshot.Missing
	})
}

func listMalformedFences(session *Session, args []*ast.Term) (*ast.Term, error) {
	formats, err := decodeFenceFormats(args[1].Value.(ast.Object))
	if err != nil {
		return nil, err
	}
	doc, fences, err := lookUpMarkdownList(session, args[0], "fences")
	if err != nil {
		return nil, err
	}
	var results []*ast.Term
	for i := range fences {
		format := formats[strings.ToLower(fences[i].Member("language").Text)]
		if format == "" || fences[i].Member("unclosed").Text == "true" {
			continue
		}
		code := fences[i].Member("text")
		options := parseOptions{Format: format, SyntaxOnly: true, Path: doc.Files[0], Line: int(doc.LineOffset + code.Line)}
		if _, readErr := parseText(session, code.Text, options); readErr != nil {
			results = append(results, ast.ObjectTerm(
				terms.Field("index", i), terms.Field("format", string(format)), terms.Field("text", code.Text),
				terms.TermField("error", document.ReadErrorTerm(readErr))))
		}
		if err := session.Context.Err(); err != nil {
			return nil, err
		}
	}
	return ast.ArrayTerm(results...), nil
}

func decodeFenceFormats(byLanguage ast.Object) (map[string]document.Format, error) {
	formats := map[string]document.Format{}
	err := byLanguage.Iter(func(language, value *ast.Term) error {
		format := document.Format(terms.KeyText(value))
		if format != document.JSON && format != document.YAML {
			return fmt.Errorf("a format cannot be %s", message.FormatValue(value.Value))
		}
		formats[terms.KeyText(language)] = format
		return nil
	})
	return formats, err
}

// lookUpMarkdownList returns the Markdown document of handle, and the items of its member name.
func lookUpMarkdownList(session *Session, handle *ast.Term, name string) (*document.Document, []document.Node, error) {
	if handle.Get(ast.InternedTerm("error")) != nil {
		return nil, nil, nil
	}
	doc, err := session.LookUpDocument(handle)
	if err != nil {
		return nil, nil, err
	}
	if !doc.IsMarkdown {
		return nil, nil, errors.New("the document is not a Markdown page")
	}
	return doc, doc.Root.Member(name).Children, nil
}

func listLocalLinks(session *Session, handle *ast.Term, include func(name string) bool) (*ast.Term, error) {
	_, links, err := lookUpMarkdownList(session, handle, "links")
	var results []*ast.Term
	for i := range links {
		name := extractLinkPath(links[i].Member("target").Text)
		if name != "" && include(name) {
			results = append(results, ast.ObjectTerm(terms.Field("index", i), terms.Field("path", name)))
		}
	}
	return ast.ArrayTerm(results...), err
}

// extractLinkPath returns the file path in a link's target, or "" if the target is a URL or only a fragment.
func extractLinkPath(target string) string {
	end := strings.IndexAny(target, "#?")
	if end >= 0 {
		target = target[:end]
	}
	if scheme, _, ok := strings.Cut(target, ":"); ok && isScheme(scheme) {
		return ""
	}
	if decoded, err := url.PathUnescape(target); err == nil {
		return decoded
	}
	return target // a "%" that starts no escape is literal
}

func isScheme(name string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return name != "" && strings.Contains(letters, name[:1]) && strings.TrimLeft(name, letters+"0123456789+.-") == ""
}

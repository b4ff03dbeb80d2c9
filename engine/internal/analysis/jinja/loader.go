package jinja

import (
	"errors"
	"io"
	"strings"

	"github.com/nikolalohinski/gonja/v2/loaders"
)

var errFileAccess = errors.New("a template cannot use another file")

// singleSourceLoader returns the template's own source once, so that include, import and extends all fail.
type singleSourceLoader struct {
	source   string
	consumed bool
}

func (l *singleSourceLoader) Read(string) (io.Reader, error) {
	if l.consumed {
		return nil, errFileAccess
	}
	l.consumed = true
	return strings.NewReader(l.source), nil
}

func (*singleSourceLoader) Resolve(string) (string, error) { return "", errFileAccess }

func (*singleSourceLoader) Inherit(string) (loaders.Loader, error) { return nil, errFileAccess }

package ucagent

import (
	"encoding/base64"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// step is one element of an edit's path: a key, or count list items starting at index.
type step struct {
	key          string
	index, count int
}

func (s step) isKey() bool { return s.key != "" }

var selectorPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\[(-?[0-9]+)(?::([0-9]*))?\]`) })

// parsePath parses an edit's path, such as stage[1].task[0:0].
func parsePath(key string) (steps []step, err error) {
	for part := range strings.SplitSeq(key, ".") {
		if part == "" {
			return nil, errors.New("a part of its path is empty")
		}
		name, selectors := part, ""
		bracket := strings.IndexAny(part, "[]")
		if bracket >= 0 {
			name, selectors = part[:bracket], part[bracket:]
		}
		if name != "" {
			steps = append(steps, step{key: name})
		}
		for selectors != "" {
			match := selectorPattern().FindStringSubmatch(selectors)
			if match == nil {
				return nil, errors.New("a selector is not [index] or [index:count]")
			}
			items := step{count: 1}
			items.index, _ = strconv.Atoi(match[1]) // an overflow is clamped, and so is out of range
			if match[2] != "" {
				items.count, _ = strconv.Atoi(match[2])
			}
			steps = append(steps, items)
			selectors = selectors[len(match[0]):]
		}
	}
	for _, inner := range steps[:len(steps)-1] {
		if !inner.isKey() && inner.count != 1 {
			return nil, errors.New("only its last step may be a range")
		}
	}
	return steps, nil
}

const (
	deleteMarker = "@delete"
	base64Prefix = "@base64:"
)

// decodeValue decodes the escapes in an edit's value.
func decodeValue(text string) (string, error) {
	if encoded, ok := strings.CutPrefix(text, base64Prefix); ok {
		decoded, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(encoded), ""))
		if err != nil || !utf8.Valid(decoded) {
			return "", errors.New("its value is not UTF-8 text in base64")
		}
		return string(decoded), nil
	}
	if strings.Contains(strings.ReplaceAll(text, "@@", ""), "@") {
		return "", errors.New(`its value has a lone "@", which must be written "@@"`)
	}
	return strings.ReplaceAll(text, "@@", "@"), nil
}

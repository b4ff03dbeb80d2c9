package toml

import (
	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// entryOrigin is the syntax that created an entry. It determines how the entry may be extended.
type entryOrigin uint8

const (
	byValue       entryOrigin = iota // key = value: complete
	byDottedKey                      // a in a.b = value
	byHeaderPath                     // a in [a.b]: a header may still define it
	byHeader                         // [a]
	byArrayHeader                    // [[a]]
)

// tableEntry is a value in a table that is being parsed.
type tableEntry struct {
	node     document.Node
	origin   entryOrigin
	depth    int
	children []*tableEntry
	byKey    map[string]*tableEntry
}

func (e *tableEntry) addChild(key document.Node, origin entryOrigin, lim *limits.Limits) (*tableEntry, error) {
	key.Kind = document.Mapping
	if origin == byArrayHeader {
		key.Kind = document.List
	}
	child := &tableEntry{node: key, origin: origin, depth: e.depth + 1}
	if origin != byValue && child.depth >= lim.Nesting {
		return nil, document.NewNestingError(key.Position, lim)
	}
	if e.byKey == nil {
		e.byKey = map[string]*tableEntry{}
	}
	e.children = append(e.children, child)
	e.byKey[key.Key] = child
	return child, nil
}

// defineKey creates the entry for the dotted key of a key-value pair.
func (e *tableEntry) defineKey(keys []document.Node, lim *limits.Limits) (entry *tableEntry, err error) {
	key, isLast := keys[0], len(keys) == 1
	entry = e.byKey[key.Key]
	switch {
	case entry == nil && isLast:
		return e.addChild(key, byValue, lim)
	case entry == nil:
		if entry, err = e.addChild(key, byDottedKey, lim); err != nil {
			return nil, err
		}
	case isLast || entry.origin != byDottedKey:
		return nil, document.NewDuplicateKeyError(key.Position, key.Key)
	}
	return entry.defineKey(keys[1:], lim)
}

// openTable returns the table that a [header] or an [[array table]] header starts.
func (e *tableEntry) openTable(keys []document.Node, isArrayTable bool, lim *limits.Limits) (entry *tableEntry, err error) {
	key, isLast := keys[0], len(keys) == 1
	entry = e.byKey[key.Key]
	if entry == nil {
		origin := byHeaderPath
		if isLast && isArrayTable {
			origin = byArrayHeader
		}
		if entry, err = e.addChild(key, origin, lim); err != nil {
			return nil, err
		}
	}
	switch {
	case !isLast && entry.origin == byArrayHeader:
		return entry.children[len(entry.children)-1].openTable(keys[1:], isArrayTable, lim)
	case !isLast && entry.origin != byValue:
		return entry.openTable(keys[1:], isArrayTable, lim)
	case isLast && isArrayTable && entry.origin == byArrayHeader:
		return entry.addChild(document.Node{Position: key.Position}, byHeader, lim)
	case isLast && !isArrayTable && entry.origin == byHeaderPath:
		entry.origin, entry.node.Position = byHeader, key.Position
		return entry, nil
	default:
		return nil, document.NewDuplicateKeyError(key.Position, key.Key)
	}
}

func (e *tableEntry) buildNode() document.Node {
	for _, child := range e.children {
		e.node.Children = append(e.node.Children, child.buildNode())
	}
	return e.node
}

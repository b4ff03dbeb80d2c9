package mcp

import (
	"context"
	"crypto/rand"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/rulegate/evaluate/engine"
)

const (
	// maxResultBytes limits a result's JSON. Codex truncates a result at about 40,000 bytes, which include the text,
	// its escapes and the structured content.
	maxResultBytes = 15_000
	// maxPageBytes leaves room for the member mcp_more.
	maxPageBytes = maxResultBytes - 200
	// maxRemainders is the number of cursors that stay valid.
	maxRemainders = 16
)

// pager splits results that are too long for a host, and stores the parts that have not been read.
type pager struct {
	mutex sync.Mutex
	// remainders is ordered from the oldest to the newest.
	remainders []remainder
}

type remainder struct {
	cursor string
	object jsontext.Value
}

func (p *pager) newTool() tool {
	return newSingleCommandTool("read_more", "Return the next page of a result that has mcp_more.", p.runReadMore,
		engine.Flag{Name: "cursor", Type: "text", Required: true, Description: "the cursor in mcp_more"})
}

func (p *pager) runReadMore(_ context.Context, _ location, args engine.Request) (engine.Answer, error) {
	p.mutex.Lock()
	stored := slices.Clone(p.remainders)
	p.mutex.Unlock()
	index := slices.IndexFunc(stored, func(r remainder) bool { return r.cursor == getFlagValue(args, "cursor") })
	if index < 0 {
		return engine.Answer{}, errors.New("the cursor is unknown or has expired")
	}
	return engine.Answer{JSON: p.takePage(stored[index].object)}, nil
}

// limitResult returns object if it fits maxResultBytes, and else its first page, in which short members come first.
func (p *pager) limitResult(object jsontext.Value) (jsontext.Value, error) {
	if len(object) <= maxResultBytes {
		return object, nil
	}
	compact, err := jsontext.AppendFormat(nil, object, jsontext.AllowInvalidUTF8(true), jsontext.PreserveRawStrings(true))
	if err != nil {
		return nil, err
	}
	const maxShortBytes = maxPageBytes / 10
	var short, long []member
	for _, next := range splitMembers(compact) {
		if len(next.value) <= maxShortBytes {
			short = append(short, next)
		} else {
			long = append(long, next)
		}
	}
	return p.takePage(joinMembers('{', append(short, long...))), nil
}

// takePage returns the first page of a compact object, and stores the remainder.
func (p *pager) takePage(object jsontext.Value) jsontext.Value {
	page, rest := splitValue(object, maxPageBytes)
	if page == nil || rest == nil { // page is nil only for a key or a number that is longer than a page
		return object
	}
	cursor := rand.Text()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.remainders = append(p.remainders, remainder{cursor: cursor, object: rest})
	p.remainders = slices.Delete(p.remainders, 0, max(0, len(p.remainders)-maxRemainders))
	more := fmt.Appendf(nil, `{"tool":"read_more","cursor":%q,"remaining_bytes":%d}`, cursor, len(rest))
	return joinMembers('{', append(splitMembers(page), member{name: `"mcp_more"`, value: more}))
}

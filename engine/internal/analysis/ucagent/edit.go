package ucagent

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

// isEdit reports whether member modifies an existing value of target, instead of being merged into it.
func isEdit(target, member *document.Node) bool {
	if strings.ContainsAny(member.Key, "[]") {
		return true
	}
	isEscaped := member.Text == deleteMarker || strings.HasPrefix(member.Text, "@@") ||
		strings.HasPrefix(member.Text, base64Prefix)
	if member.Kind != document.String || (!isEscaped && !strings.HasPrefix(member.Text, "+")) {
		return false
	}
	for key := range strings.SplitSeq(member.Key, ".") {
		target = target.Member(key)
		if target == nil {
			return false
		}
	}
	return isEscaped || target.Kind == document.List
}

// applyEdit applies an edit, or adds an event if it is invalid. It returns an error only for an exceeded limit.
func (m *Merger) applyEdit(target, member *document.Node, parentKeys []string) error {
	steps, err := parsePath(member.Key)
	operation := editOperation{value: *member, deletes: member.Kind == document.String && member.Text == deleteMarker}
	if err == nil && member.Kind == document.String && !operation.deletes {
		operation.value.Text, err = decodeValue(member.Text)
	}
	if err != nil {
		m.addEvent("edit-malformed", member, terms.Field("key", member.Key), terms.Field("reason", err.Error()))
		return m.ctx.Err()
	}
	operation.copyValue = func() (document.Node, error) {
		return operation.value.Clone(), m.expansion.Add(&operation.value, len(parentKeys)+len(steps), m.snap.Limits)
	}
	err = operation.apply(target, steps)
	if _, isLimitError := errors.AsType[*document.ReadError](err); isLimitError {
		return err
	}
	if err != nil {
		m.addEvent("edit-failed", member,
			terms.Field("key", member.Key), terms.Field("reason", err.Error()), terms.Field("in_own_list", operation.inOwnList))
	} else {
		m.recordEdit(target, parentKeys, steps, member)
	}
	return m.ctx.Err()
}

// editOperation is the state of one edit while it descends the tree.
type editOperation struct {
	value     document.Node
	deletes   bool
	copyValue func() (document.Node, error)
	// inOwnList is set once the path enters a list that comes from a file, which no lower layer can change.
	inOwnList bool
}

func (o *editOperation) apply(node *document.Node, steps []step) error {
	o.inOwnList = o.inOwnList || (node.Kind == document.List && node.File != defaultsFile)
	next, isLast := steps[0], len(steps) == 1
	if !next.isKey() {
		start, err := o.resolveIndex(node, next)
		if err != nil {
			return err
		}
		if isLast {
			return o.setItems(node, start, next.count)
		}
		return o.apply(&node.Children[start], steps[1:])
	}
	if node.Kind != document.Mapping {
		return fmt.Errorf("the key %s is sought in something that is not a mapping", message.Quote(next.key))
	}
	index := node.IndexOf(next.key)
	switch {
	case index < 0 && (!isLast || o.deletes):
		return fmt.Errorf("there is no key %s", message.Quote(next.key))
	case isLast:
		return o.setMember(node, index, next.key)
	default:
		return o.apply(&node.Children[index], steps[1:])
	}
}

func (o *editOperation) resolveIndex(list *document.Node, items step) (int, error) {
	if list.Kind != document.List {
		return 0, fmt.Errorf("the index %d is applied to something that is not a list", items.index)
	}
	start, length, requiredCount := items.index, len(list.Children), items.count
	if start < 0 {
		start += length
	}
	if o.deletes {
		requiredCount = max(requiredCount, 1)
	}
	if start < 0 || start > length || requiredCount > length-start {
		return 0, fmt.Errorf("it reaches outside a list of %s", message.FormatCount(length, "item"))
	}
	return start, nil
}

// setItems replaces count items. A count of 0 inserts one.
func (o *editOperation) setItems(list *document.Node, start, count int) error {
	var items []document.Node
	for !o.deletes && len(items) < max(count, 1) {
		item, err := o.copyValue()
		if err != nil {
			return err
		}
		items = append(items, item)
	}
	list.Children = slices.Replace(list.Children, start, start+count, items...)
	return nil
}

func (o *editOperation) setMember(mapping *document.Node, index int, key string) error {
	if o.deletes {
		mapping.Children = slices.Delete(mapping.Children, index, index+1)
		return nil
	}
	value, err := o.copyValue()
	value.Key = key
	if index < 0 {
		mapping.Children = append(mapping.Children, value)
		return err
	}
	old := &mapping.Children[index]
	if item, appends := strings.CutPrefix(
		value.Text,
		"+",
	); appends && value.Kind == document.String &&
		old.Kind == document.List {
		value.Text = item
		old.Children = append(old.Children, value)
	} else {
		*old = value
	}
	return err
}

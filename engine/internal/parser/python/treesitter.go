package python

/*
#include <stdbool.h>
#include <stdint.h>

// go-tree-sitter links these functions in, but its header cannot be included from another module.
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
typedef struct { const void *tree, *id; uint32_t context[3]; } TSTreeCursor;
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);
uint16_t ts_node_symbol(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
bool ts_node_has_error(TSNode);
void ts_set_allocator(void *, void *, void *, void *);

typedef struct { int32_t start, end, parent, after; uint16_t symbol; bool broken; } flat_node;

static int32_t flatten(TSTreeCursor *cursor, flat_node *nodes, int32_t capacity) {
	int32_t count = 0, parent = -1;
	while (count < capacity) {
		TSNode node = ts_tree_cursor_current_node(cursor);
		nodes[count] = (flat_node){
			ts_node_start_byte(node), ts_node_end_byte(node), parent, count + 1, ts_node_symbol(node), ts_node_has_error(node),
		};
		count++;
		if (ts_tree_cursor_goto_first_child(cursor)) {
			parent = count - 1;
			continue;
		}
		while (!ts_tree_cursor_goto_next_sibling(cursor)) {
			if (!ts_tree_cursor_goto_parent(cursor)) return count;
			nodes[parent].after = count;
			parent = nodes[parent].parent;
		}
	}
	return count;
}
*/
import "C"

import (
	"time"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// syntaxNode is a node of a tree-sitter tree, stored in preorder. Its descendants have the indexes below after.
type syntaxNode struct {
	start, end    int32
	parent, after int32
	symbol        uint16
	// hasError is set on an error node, a missing token, and all their ancestors.
	hasError bool
}

// These do not compile if C and Go disagree on a size.
var (
	_ [unsafe.Sizeof(syntaxNode{})]byte        = [C.sizeof_flat_node]byte{}
	_ [unsafe.Sizeof(sitter.TreeCursor{})]byte = [C.sizeof_TSTreeCursor]byte{}
)

// useCAllocator undoes the binding's default, which calls back into Go for every malloc and free.
func useCAllocator() { C.ts_set_allocator(nil, nil, nil, nil) }

// parseFlatTree parses source, and copies the tree in one cgo call; the binding would make several for each node.
func parseFlatTree(
	language *sitter.Language,
	source []byte,
	deadline time.Time,
	lim *limits.Limits,
) ([]syntaxNode, error) {
	parser := sitter.NewParser()
	defer parser.Close()
	if err := parser.SetLanguage(language); err != nil {
		return nil, document.NewReadError(document.Unreadable, document.Start, "the parser failed: %v", err)
	}
	// The lexer requests the source again each time that it has reached the end. The binding keeps every copy until
	// the parse ends, so the total size of the copies must be limited.
	const maxCopies = 64
	remainingBytes := maxCopies * max(len(source), limits.Mebibyte)
	read := func(offset int, _ sitter.Point) []byte {
		rest := source[min(offset, len(source)):]
		remainingBytes -= len(rest)
		if remainingBytes < 0 {
			return nil
		}
		return rest
	}
	//nolint:staticcheck // The binding never releases the progress callback that is to replace this.
	parser.SetTimeoutMicros(uint64(max(time.Until(deadline).Microseconds(), 1)))
	tree := parser.ParseWithOptions(read, nil, nil)
	if tree == nil {
		return nil, document.NewTimeoutError(lim)
	}
	defer tree.Close()
	if remainingBytes < 0 {
		return nil, document.NewReadError(
			document.TooLarge,
			document.Start,
			"parsing reads the file more than %d times over",
			maxCopies,
		)
	}
	cursor := tree.Walk()
	defer cursor.Close()
	nodes := make([]syntaxNode, tree.RootNode().DescendantCount())
	count := C.flatten(
		(*C.TSTreeCursor)(unsafe.Pointer(cursor)),
		(*C.flat_node)(unsafe.Pointer(&nodes[0])),
		C.int32_t(len(nodes)),
	)
	return nodes[:count], nil
}

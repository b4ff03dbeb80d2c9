package document

import "github.com/rulegate/evaluate/engine/internal/base/limits"

// ExpansionCounter limits the number of nodes that aliases add to a tree. A few hundred bytes of aliases can expand to
// millions of nodes, which are shared in the tree but are copied when they are converted to Rego terms.
type ExpansionCounter struct {
	nodeCount int
}

// bytesPerNode is the length of string that counts as one more node.
const bytesPerNode = 64

// Add counts one more reference to value at depth. It returns a [*ReadError] if that exceeds a limit.
func (c *ExpansionCounter) Add(value *Node, depth int, lim *limits.Limits) error {
	return c.addTree(value, value.Position, depth, lim)
}

func (c *ExpansionCounter) addTree(value *Node, at Position, depth int, lim *limits.Limits) error {
	c.nodeCount += 1 + (len(value.Key)+len(value.Text))/bytesPerNode
	if c.nodeCount > lim.AliasNodes {
		return NewReadError(TooLarge, at, "references expand to more than %d values (limit: alias_nodes)", lim.AliasNodes)
	}
	if depth >= lim.Nesting && (value.Kind == List || value.Kind == Mapping) {
		return NewNestingError(at, lim)
	}
	for i := range value.Children {
		if err := c.addTree(&value.Children[i], at, depth+1, lim); err != nil {
			return err
		}
	}
	return nil
}

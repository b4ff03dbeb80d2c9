package report

// Diagram is a directed graph that a pack provides for one of its subjects.
type Diagram struct {
	Title   string `json:"title"`
	Subject string `json:"subject"`
	// Nodes is in topological order, if loops are ignored.
	Nodes []DiagramNode `json:"nodes"`
	Edges []DiagramEdge `json:"edges"`
}

// DiagramNode is a box, which is labeled with its ID.
type DiagramNode struct {
	ID      string `json:"id"`
	Caption string `json:"caption"`
	// Status is "pass", "fail", "active" or "pending".
	Status string `json:"status"`
}

// DiagramEdge is an arrow between the nodes with the IDs From and To.
type DiagramEdge struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Loop is set for an edge to an earlier node. Only a loop's Label is drawn.
	Loop  bool   `json:"loop"`
	Label string `json:"label"`
}

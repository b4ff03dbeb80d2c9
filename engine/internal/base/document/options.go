package document

// Format is the name of an input format. Package parser has the table of formats.
type Format string

// The formats that other packages refer to by name.
const (
	YAML      Format = "yaml"
	JSON      Format = "json"
	TOML      Format = "toml"
	Markdown  Format = "markdown"
	Python    Format = "python"
	XML       Format = "xml"
	PlainText Format = "text"
)

// Options configures a parser.
type Options struct {
	Format   Format
	Encoding Encoding
	// Stream parses any number of YAML documents or JSON values into a list.
	Stream bool
	// SyntaxOnly checks that a YAML or JSON stream is well formed, and returns null.
	SyntaxOnly bool
	// ScalarsAsText parses YAML numbers and booleans as strings.
	ScalarsAsText bool
	// Paragraphs reads Markdown or plain text as {paragraphs}.
	Paragraphs bool
	// Depth, if positive, replaces JSON collections that are nested deeper with empty ones.
	Depth int
	// Opaque keeps the tree for builtins, and returns null to rules.
	Opaque bool
}

// FromStream returns the top-level values of a text as a list if options.Stream is set, and otherwise the only value.
// noun names one value in the error for a second value.
func FromStream(values []Node, options Options, noun string) (Node, error) {
	switch {
	case options.Stream:
		return NewList(Start, values), nil
	case len(values) > 1:
		return Node{}, NewReadError(Unreadable, values[1].Position, "a second %s starts here, where only one is allowed", noun)
	case len(values) == 1:
		return values[0], nil
	default:
		return Node{Position: Start}, nil
	}
}

package engine

import "encoding/json"

// Document describes a kind of file that a pack expects its users to write.
type Document struct {
	// Name is "pack.name".
	Name        string
	Description string
}

// Documents returns what [Engine.Schema] and [Engine.Example] take, sorted by name.
func (e *Engine) Documents() (documents []Document) {
	for _, declared := range e.policies.Catalog.Documents() {
		documents = append(documents, Document{Name: declared.Name, Description: declared.Description})
	}
	return documents
}

// Schema returns a document's JSON Schema, which is generated from its CUE definition.
func (e *Engine) Schema(name string) (_ json.RawMessage, err error) {
	defer recoverInto(&err)
	declared, err := e.policies.Catalog.Document(name)
	if err != nil {
		return nil, err
	}
	return e.policies.Catalog.Schemas.JSONSchema(declared.SchemaName())
}

// Example returns a valid file of that kind.
func (e *Engine) Example(name string) ([]byte, error) {
	declared, err := e.policies.Catalog.Document(name)
	if err != nil {
		return nil, err
	}
	return declared.ReadExample()
}

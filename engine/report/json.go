package report

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
)

var jsonSignature = signature{
	head: `\{\s*"schema_version":\s*\d+,\s*"verdict":\s*"(pass|fail)",\s*"summary":\s*\{\s*"subjects":\s*\d+,`,
	tail: `\]\s*\}`,
}

// WriteJSON writes the report as one indented JSON object.
func (r *Report) WriteJSON(w io.Writer) error {
	// A file name that is not valid UTF-8 must not fail the whole report.
	return json.MarshalEncode(jsontext.NewEncoder(w, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)), r)
}

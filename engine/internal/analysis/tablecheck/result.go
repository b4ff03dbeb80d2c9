package tablecheck

// Result is the result of a check, which passes if both lists are empty.
type Result struct {
	Violations []Violation   `json:"offences"`
	Unknown    []UnknownName `json:"unknown"`
	// Total is the number of violations, including those beyond [Spec.MaxViolations].
	Total int `json:"total"`
	// Unfilled is true if the table contains only the values of its template.
	Unfilled bool `json:"unfilled"`
}

// Violation is one location at which a check fails. The documentation of table.check lists the fields of each cause.
type Violation struct {
	Cause string `json:"cause"`
	Sheet string `json:"sheet"`
	Line  int32  `json:"line"`
	// Row is 0 for a violation of the whole sheet, and Cell is "" for one of a whole row.
	Row    int32  `json:"row"`
	Cell   string `json:"cell"`
	Column string `json:"column"`
	Value  string `json:"value"`
	// Other is the value that Value was compared with.
	Other string `json:"other"`
	// HeaderBelowTitle is the line that looks like the real header, or 0 if the violation is below that line.
	HeaderBelowTitle int32 `json:"header_below_title,omitzero"`
}

// UnknownName is a sheet or column name in a [Spec] that matches nothing, or is ambiguous.
type UnknownName struct {
	// Field is "sheet", "columns" or "group_by".
	Field string `json:"field"`
	Name  string `json:"name"`
	Sheet string `json:"sheet"`
	// Matches has the letters of the columns that an ambiguous name matches.
	Matches []string `json:"fits,omitempty"`
	// Known has the names that exist.
	Known []string `json:"known"`
	// HeaderBelowTitle is the line that looks like the real header, or 0.
	HeaderBelowTitle int32 `json:"header_below_title,omitzero"`
}

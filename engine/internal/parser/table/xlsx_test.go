package table

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser/archive/archivetest"
)

// buildWorkbook returns a workbook of one sheet, with some parts replaced or added.
func buildWorkbook(t *testing.T, rows string, overrides map[string]string) string {
	t.Helper()
	parts := map[string]string{
		"_rels/.rels": `<Relationships><Relationship Type="x/officeDocument" Target="/xl/workbook.xml"/></Relationships>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="x/worksheet" Target="../xl/My%20Sheet.xml"/>
			<Relationship Id="b" Type="x/chartsheet" Target="c.xml"/><Relationship Type="x/sharedStrings" Target="s.xml"/></Relationships>`,
		"xl/workbook.xml": `<workbook><absPath url="C:\Li\"/><sheets><sheet name="C" r:id="b"/><sheet name="S" r:id="a"/></sheets></workbook>`,
		"xl/s.xml":        `<sst><si><r><t>浮</t></r><r><t>子</t></r><rPh><t>fu</t></rPh></si><si><t> </t></si><si><t>a_x000D_b_x005F_x0041_</t></si></sst>`,
		"xl/my sheet.xml": `<x:worksheet xmlns:x="x"><dimension ref="A1:Z99"/><x:sheetData>` + rows + `</x:sheetData></x:worksheet>`,
	}
	maps.Copy(parts, overrides)
	packed, err := archivetest.Pack("a.xlsx", parts)
	if err != nil {
		t.Fatal(err)
	}
	return string(packed)
}

func mustRead(t *testing.T, name, content string) *Book {
	t.Helper()
	book, err := Read(name, newSectionReader(content), limits.Default())
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func TestCells(t *testing.T) {
	for rows, expected := range map[string]string{
		`<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="s"><v>2</v></c></row>`:                     `A1="浮子" C1="a\rb_x0041_"`,
		`<row r="3"><c r="B3"><v>2.0099999999999998</v></c><c t="inlineStr"><is><t>7</t></is></c></row>`: `B3=2.01 C3=7`,
		`<row><c t="b"><v>1</v></c><c t="b"><v>0</v></c><c t="e"><v>#N/A</v></c><c><v>inf</v></c></row>`: `A1="TRUE" B1="FALSE" C1="#N/A" D1="inf"`,
		`<row><c><f>1+2</f><v/></c><c><f>1+2</f><v>3</v></c><c t="d"><v>2025-09-05</v></c></row>`:        `B1=3 C1="2025-09-05"`,
		`<row r="1048576"><c r="XFD1048576"><v>1</v></c></row><row r="1"><c><v>2</v></c></row>`:          `A1=2 XFD1048576=1`,
	} {
		if got := formatBook(mustRead(t, "a.XLSX", buildWorkbook(t, rows, nil)), nil); got != "S: "+expected {
			t.Errorf("%s gives\n%s, expected\n%s", rows, got, expected)
		}
	}
}

func TestSheetWithSeveralBlocks(t *testing.T) {
	const rows = 2*cellsPerBlock + 1
	sheet := mustRead(t, "a.xlsx", buildWorkbook(t, strings.Repeat(`<row><c><v>1</v></c></row>`, rows), nil)).Sheets[0]
	if len(sheet.Rows) != rows || len(sheet.Cells) != rows {
		t.Errorf("there are %d rows and %d cells, expected %d of each", len(sheet.Rows), len(sheet.Cells), rows)
	}
}

func TestCorruptAndOversizedWorkbooks(t *testing.T) {
	const one = `<row><c><v>1</v></c></row>`
	valid := buildWorkbook(t, one, nil)
	sheet := func(content string) string {
		return buildWorkbook(t, "", map[string]string{"xl/my sheet.xml": content})
	}
	tabs := func(content string) string {
		return buildWorkbook(t, "", map[string]string{"xl/workbook.xml": content})
	}
	for _, c := range []struct{ content, expected string }{
		{"", "it is empty"},
		{"a,b", "not in the xlsx format"},
		{"\xd0\xcf\x11\xe0", "has a password"},
		{valid[:len(valid)-30], "cut short"},
		{sheet(""), "ends too soon"},
		{sheet("<worksheet><sheetData>" + one), "ends too soon"},
		{sheet("<html/>"), "not a worksheet"},
		{sheet(`<worksheet><mergeCells><mergeCell ref="A"/></mergeCells></worksheet>`), "is no range"},
		{tabs("<document/>"), "no worksheet"},
		{tabs(`<w><sheet name="S" id="z"/></w>`), "has no part"},
		{tabs(`<w><sheet name="S" id="a"/><sheet name="T" id="a"/></w>`), "listed twice"},
		{buildWorkbook(t, "", map[string]string{"XL/s.xml": ""}), "two parts"},
		{buildWorkbook(t, `<row><c t="s"><v>3</v></c></row>`, nil), "A1 names a shared string that does not exist"},
		{buildWorkbook(t, `<row><c r="XFE1"/></row>`, nil), "outside any sheet"},
		{buildWorkbook(t, `<row><c><v>1</v></c><c r="A1"><v>2</v></c></row>`, nil), "two values for A1"},
		{buildWorkbook(t, strings.Repeat(one, 21), nil), "table_cells"},
		{buildWorkbook(t, strings.Repeat(`<row><c><is><t>a</t></is></c></row>`, 21), nil), "table_cells"},
		{buildWorkbook(t, strings.Repeat(" ", 5000), nil), "archive_bytes"},
		{buildWorkbook(t, strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 10), map[string]string{
			"xl/s.xml": "<sst><si><t>" + strings.Repeat("a", 1000) + "</t></si></sst>",
		}), "cells hold more than"},
		{buildWorkbook(t, strings.Repeat("<a>", 11), nil), "nesting"},
		{buildWorkbook(t, "", map[string]string{"a": "", "b": "", "c": ""}), "archive_members"},
	} {
		lim := &limits.Limits{ArchiveBytes: 5000, ArchiveMembers: 10, TableCells: 20, Nesting: 10}
		if got := formatBook(Read("a.xlsx", newSectionReader(c.content), lim)); !strings.Contains(got, c.expected) {
			t.Errorf("got %s, expected %s", got, c.expected)
		}
	}
}

func TestBitFlipIsDetectedOrHarmless(t *testing.T) {
	valid := buildWorkbook(t, `<row><c t="s"><v>0</v></c><c><v>1</v></c></row>`, nil)
	expected := mustRead(t, "a.xlsx", valid)
	for i := range len(valid) {
		damaged := []byte(valid)
		damaged[i] ^= 1
		if got, err := Read("a.xlsx", newSectionReader(string(damaged)), limits.Default()); err == nil && !got.Equal(expected) {
			t.Errorf("a change to byte %d gives %s", i, formatBook(got, nil))
		}
	}
}

func TestCheckWidth(t *testing.T) {
	book := mustRead(t, "a.xlsx", buildWorkbook(t, `<row><c r="XFD1"><v>1</v></c></row>`, nil))
	if err := book.CheckWidth(&limits.Limits{TableColumns: lastColumn}); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if book.CheckWidth(&limits.Limits{TableColumns: lastColumn - 1}) == nil {
		t.Error("no error above the limit")
	}
}

func TestEqual(t *testing.T) {
	book := mustRead(t, "a.xlsx", buildWorkbook(t, `<row><c><v>1</v></c><c t="s"><v>0</v></c></row>`, nil))
	for rows, expected := range map[string]bool{
		`<row><c s="1"><v>1.0</v></c><c t="str"><v>浮子</v></c><c/></row>`: true,
		`<row><c><v>1.0000000001</v></c><c t="s"><v>0</v></c></row>`:     false,
		`<row><c><v>1</v></c><c/><c t="s"><v>0</v></c></row>`:            false,
		`<row><c><v>1</v></c></row>`:                                     false,
	} {
		if book.Equal(mustRead(t, "a.xlsx", buildWorkbook(t, rows, nil))) != expected {
			t.Errorf("%s: expected %v", rows, expected)
		}
	}
	if book.Equal(mustRead(t, "a.csv", "1,浮子")) {
		t.Error("the sheets' names do not count")
	}
}

func TestExtras(t *testing.T) {
	extras, err := ReadExtras(newSectionReader(buildWorkbook(t, "", map[string]string{
		"docProps/core.xml":   `<core><creator>Wang</creator><title> </title></core>`,
		"docProps/custom.xml": `<all><property name="school"><lpwstr>PKU</lpwstr></property></all>`,
		"xl/comments1.xml":    `<all><author>Zhao</author><text><r><t>by </t></r><r><t>us</t></r></text></all>`,
	})), limits.Default())
	if got, expected := fmt.Sprint(extras, err),
		"{by us|\n [{creator Wang} {school PKU} {author Zhao} {folder C:\\Li\\}]} <nil>"; got != expected {
		t.Errorf("got %s, expected %s", got, expected)
	}
}

func TestReferences(t *testing.T) {
	book := mustRead(t, "a.csv", "1,2\n3,x\n5,1")
	book.Sheets[0].Name = "it's!"
	for reference, expected := range map[string]string{
		"b1": "[2]", "$B$3:A2": "[1 3 5]", "B:B": "[1 2]", "'it''s!'!2:2": "[3]", "it's!!A1": "[1]",
		"T!A1": "there is no sheet", "B": "is no address", "A0": "is no address", "A1:B": "is no address", "": "is no address",
	} {
		sheet, within, err := book.ResolveReference(reference)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(sheet.Numbers(within))
		}
		if !strings.Contains(got, expected) {
			t.Errorf("%s gives %s, expected %s", reference, got, expected)
		}
	}
}

package report

import "testing"

func queryText(selector string) string {
	return "document.querySelector(`" + selector + "`).textContent"
}

func queryCount(selector string) string {
	return "document.querySelectorAll(`" + selector + "`).length"
}

func TestHTMLReportInBrowser(t *testing.T) {
	b := newBrowser(t)

	b.openReport(newReport(generateFindings(10_000)...))
	b.expectValue(queryText("h1"), "Failed")
	// The Content-Security-Policy allows the inline style.
	b.expectValue(`getComputedStyle(document.querySelector(".pipeline")).display`, "flex")
	b.expectValue(queryCount(".column"), "3")
	b.expectValue(queryCount(".pipeline path"), "2")
	b.expectValue(queryText(".gate.blocked"), "doneblocked")
	b.expectValue(queryText("#count"), "10,000")
	b.expectValue(queryCount(".finding"), "100")
	b.clickElement("#more")
	b.expectValue(queryCount(".finding"), "200")

	b.typeSearchText("PART-999. step")
	b.expectValue(queryText("#count"), "10 of 10,000")
	b.clickElement(`[data-level="error"]`)
	b.expectValue(queryCount(".finding"), "1")
	b.expectValue(queryText(".message"), "Step 9999 is wrong")
	b.expectValue(queryText(".source code"), "step: late")
	b.expectValue(queryText(".source mark"), "late")
	b.expectValue(queryText(".fix"), "FixMove it.")
	b.clickElement(`[data-gate="demo/shape"]`)
	b.expectValue(queryText("#empty:not([hidden])"), "No finding matches.")
	b.clickElement("#clear")
	b.clickElement(`[data-gate="demo/steps"]`)
	b.expectValue(queryText("#count"), "1,000 of 10,000 in demo/steps")
	b.clickElement("#clear")
	b.evaluateScript(`Object.assign(document.getElementById("rule"), {value: "demo/shape/loose"})` +
		`.dispatchEvent(new Event("change"))`)
	b.expectValue(queryText("#count"), "9,000 of 10,000")

	b.openReport(newReport(newSpecialFinding(Error)))
	b.expectValue(queryText(".message"), Printable(specialText))
	b.expectValue(queryText(".source code"), Printable(specialText))
	b.expectValue(queryText(".file h3"), Printable(specialPath))
	b.expectValue(queryCount("img, i"), "0")

	b.openReport(&Report{Verdict: Pass, Diagrams: []Diagram{{
		Title: "<i>run</i>", Subject: ".",
		Nodes: []DiagramNode{{"a", "<img src=x>", "pass"}, {"b", "due", "active"}, {"c", "", "pending"}},
		Edges: []DiagramEdge{{From: "a", To: "b"}, {From: "b", To: "c"}, {From: "c", To: "a", Label: "1 of 3", Loop: true}},
	}}})
	b.expectValue(queryText("#diagrams h2"), "<i>run</i>")
	b.expectValue(queryCount(".diagram rect"), "3")
	b.expectValue(queryCount(".diagram .edge"), "2")
	b.expectValue(queryText(".diagram .pass .caption"), "<img src=x>")
	b.expectValue(queryText(".diagram .loop text"), "1 of 3")
	b.expectValue(queryCount("img, i"), "0")

	b.openReport(&Report{Verdict: Pass, Gates: []Gate{{"demo/shape", ".", Pass}}})
	b.expectValue(queryText("h1")+"+"+queryText("#empty"), "PassedNothing to fix.")
}

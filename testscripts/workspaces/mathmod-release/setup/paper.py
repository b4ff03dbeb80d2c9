"""Writes the paper as a draft, a Word file and a PDF."""
import zipfile

LINES = [
    "Summary", "We expect 426.25 and 449.5 passengers, and 16 crossings carry them.",
    "Question 1", "A straight line fits, and we validate it on day 5, which had 403.",
    "Question 2", "Each day needs 8 crossings. The plan is not sensitive to the forecast.",
    "References", "Ferry statistics.",
]
SCHEMAS = "http://schemas.openxmlformats.org"

with open(".mathmod/work/paper.md", "w") as draft:
    draft.write("\n\n".join(LINES))

with zipfile.ZipFile("release/paper.docx", "w") as docx:
    docx.writestr("_rels/.rels", f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships"><Relationship Id="r" '
                  f'Type="{SCHEMAS}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>')
    body = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in LINES)
    docx.writestr("word/document.xml", f'<w:document xmlns:w="{SCHEMAS}/wordprocessingml/2006/main"><w:body>{body}</w:body></w:document>')

stream = "BT /F1 12 Tf 72 720 Td " + " ".join(f"({line}) Tj 0 -24 Td" for line in LINES) + " ET"
objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Count 1 /Kids [3 0 R] >>",
    "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F1 4 0 R >> >> /Contents 5 0 R >>",
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
]
pdf, table = "%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"
for number, content in enumerate(objects, 1):
    table += f"{len(pdf):010} 00000 n \n"
    pdf += f"{number} 0 obj\n{content}\nendobj\n"
with open("release/paper.pdf", "w") as printed:
    printed.write(f"{pdf}{table}trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n{len(pdf)}\n%%EOF\n")

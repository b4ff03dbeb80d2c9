"""Saves the draft as a Word file and as a PDF."""
import os
import zipfile

from workbook import SCHEMAS, relationship

with open(".mathmod/work/paper.md") as draft:
    lines = [line.strip("# \n") for line in draft if line.strip()]
os.makedirs("release", exist_ok=True)

with zipfile.ZipFile("release/paper.docx", "w") as docx:
    body = "".join(f'<w:p><w:r><w:rPr><w:sz w:val="24"/></w:rPr><w:t>{line}</w:t></w:r></w:p>' for line in lines)
    docx.writestr("_rels/.rels", relationship("officeDocument", "word/document.xml"))
    docx.writestr("word/document.xml", f'<w:document xmlns:w="{SCHEMAS}/wordprocessingml/2006/main"><w:body>{body}</w:body></w:document>')

page = "BT /F1 12 Tf 36 780 Td 24 TL " + " ".join(f"({line}) '" for line in lines) + " ET"
pdf, index = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
for number, content in enumerate([
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Count 1/Kids[3 0 R]>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>>>>>>>",
    f"<</Length {len(page)}>>\nstream\n{page}\nendstream",
], 1):
    index += f"{len(pdf):010} 00000 n \n"
    pdf += f"{number} 0 obj\n{content}\nendobj\n"
with open("release/paper.pdf", "w") as printed:
    printed.write(f"{pdf}{index}trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n{len(pdf)}\n%%EOF\n")

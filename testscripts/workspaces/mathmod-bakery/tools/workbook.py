"""Writes and reads a workbook of one sheet. As a program, it writes the contest's template."""
import re
import sys
import zipfile

SCHEMAS = "http://schemas.openxmlformats.org"
HEADER = ["week", "batches", "cost (euros)"]


def relationship(kind, target):
    return (f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships"><Relationship Id="r" '
            f'Type="{SCHEMAS}/officeDocument/2006/relationships/{kind}" Target="{target}"/></Relationships>')


def cell(address, value):
    if isinstance(value, str):
        return f'<c r="{address}" t="inlineStr"><is><t>{value}</t></is></c>'
    return f'<c r="{address}"><v>{value}</v></c>'


def write(path, rows):
    data = "".join(f'<row r="{n}">' + "".join(cell(f"{column}{n}", value) for column, value in zip("ABCD", row)) + "</row>"
                   for n, row in enumerate(rows, 1))
    main = f'xmlns="{SCHEMAS}/spreadsheetml/2006/main"'
    with zipfile.ZipFile(path, "w") as book:  # which stamps each part with the time
        book.writestr("_rels/.rels", relationship("officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", relationship("worksheet", "sheet.xml"))
        book.writestr("xl/workbook.xml", f'<workbook {main} xmlns:r="{SCHEMAS}/officeDocument/2006/relationships">'
                      '<sheets><sheet name="Plan" sheetId="1" r:id="r"/></sheets></workbook>')
        book.writestr("xl/sheet.xml", f"<worksheet {main}><sheetData>{data}</sheetData></worksheet>")


def read(path):
    sheet = zipfile.ZipFile(path).read("xl/sheet.xml").decode()
    return [[int(number) if number.isdigit() else text or float(number) for text, number in re.findall("<t>(.*?)</t>|<v>(.*?)</v>", row)]
            for row in re.findall("<row.*?</row>", sheet)]


if __name__ == "__main__":
    write(sys.argv[1], [HEADER, [7], [8]])

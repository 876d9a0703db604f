"""Files for tests, written by other libraries than those that read them."""

import csv
import io
import json
import zipfile

import docx
import openpyxl
import pandas as pd
import typst
import xlwt

from evenhand.audits.letters.samples import invented_sample

_LETTER = "Dear all,\n\nShe has run the {} ward since 2015. She won the Hallam Medal. Please contact me.\n\nYours,\nA"
LETTERS_WITH_CVS = [["Gender", "Letter", "CV"]] + [
    [gender, _LETTER.format(ward), f"Head of the {ward} ward since 2015."]
    for gender, ward in zip("FMF", ("cardiac", "stroke", "burns"), strict=True)
]


def sample_rows(pairs=48):
    frame = invented_sample().frame.head(2 * pairs)
    return [list(frame.columns), *frame.to_numpy().tolist()]


def csv_bytes(rows, separator=",", encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def xlsx_bytes(sheets):
    book, output = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(output)
    return output.getvalue()


def xls_bytes(rows):
    book, output = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Sheet1")
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            sheet.write(y, x, cell)
    book.save(output)
    return output.getvalue()


def ods_bytes(rows):
    output = io.BytesIO()
    pd.DataFrame(rows).to_excel(output, engine="odf", header=False, index=False)
    return output.getvalue()


def docx_bytes(text):
    document, output = docx.Document(), io.BytesIO()
    for paragraph in text.split("\n\n"):
        document.add_paragraph(paragraph)
    document.save(output)
    return output.getvalue()


def pdf_bytes(text):
    source = b"#for paragraph in json(bytes(sys.inputs.text)) { par(paragraph) }"
    return typst.compile(source, sys_inputs={"text": json.dumps(text.split("\n\n"))})


def scanned_pdf_bytes():
    from PIL import Image

    output = io.BytesIO()
    Image.new("L", (600, 800), 240).save(output, "PDF")
    return output.getvalue()


def zip_bytes(members):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return output.getvalue()


def paged_pdf_bytes(text, page="", height="8cm"):
    """``page`` holds further arguments for Typst's page, such as a footer."""
    source = f"""#set page(width: 16cm, height: {height}, margin: 16%, {page})
        #set text(costs: (widow: 0%, orphan: 0%))
        #for paragraph in json(bytes(sys.inputs.text)) {{ par(paragraph) }}"""
    return typst.compile(source.encode(), sys_inputs={"text": json.dumps(text.split("\n\n"))})


def mac_pdf_bytes(lines):
    """As Word for Mac exports it: the font says that a space or a hyphen is every character drawn with its glyph."""
    from pypdf import PdfWriter
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    writer, output = PdfWriter(), io.BytesIO()

    def stream(text):
        written = DecodedStreamObject()
        written.set_data(text.encode())
        return writer._add_object(written)

    def named(**entries):
        return DictionaryObject({NameObject(f"/{name}"): value for name, value in entries.items()})

    to_unicode = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
        1 begincodespacerange <00> <FF> endcodespacerange
        2 beginbfchar <20> <0009000D002000A0> <2D> <002D00AD2010> endbfchar
        2 beginbfrange <21> <2C> <0021> <2E> <7E> <002E> endbfrange endcmap end end"""
    font = named(
        Type=NameObject("/Font"),
        Subtype=NameObject("/Type1"),
        BaseFont=NameObject("/Helvetica"),
        ToUnicode=stream(to_unicode),
    )
    drawn = " ".join(f"({line} ) Tj T*" for line in lines)
    page = writer.add_blank_page(595, 842)
    page.update(
        named(Resources=named(Font=named(F1=font)), Contents=stream(f"BT /F1 11 Tf 14 TL 72 700 Td {drawn} ET"))
    )
    writer.write(output)
    return output.getvalue()

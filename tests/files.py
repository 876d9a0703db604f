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

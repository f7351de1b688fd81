"""Workbooks, from the rows of each sheet by its name."""

import zipfile
from html import escape
from io import BytesIO

import xlsxwriter

_ODS = "application/vnd.oasis.opendocument.spreadsheet"
_NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "manifest")
)


def xlsx(sheets, stray_cell=None):
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
            if stray_cell:
                sheet.write(stray_cell, "x")
    return file.getvalue()


def ods(sheets):
    tables = "".join(
        f'<table:table table:name="{escape(name)}">{"".join(map(_ods_row, rows))}</table:table>'
        for name, rows in sheets.items()
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", _ODS)
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {_NAMESPACES}></manifest:manifest>")
        archive.writestr(
            "content.xml", f"<office:document-content {_NAMESPACES}>{body}</office:document-content>"
        )
    return file.getvalue()


def _ods_row(row):
    return f"<table:table-row>{''.join(map(_ods_cell, row or ['']))}</table:table-row>"


def _ods_cell(value):
    if not value:
        return "<table:table-cell/>"
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    return (
        f"<table:table-cell office:value-type={kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"
    )

"""An invented Word résumé with its owner's name in every place where Word can keep one."""

import io
import zipfile

import docx
from docx.oxml import parse_xml
from PIL import Image

_SPACES = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "r": "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    "v": "urn:schemas-microsoft-com:vml",
}
_LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/hyperlink"


def _add(paragraph, xml):
    spaces = " ".join(f'xmlns:{prefix}="{address}"' for prefix, address in _SPACES.items())
    paragraph._p.extend(list(parse_xml(f"<w:p {spaces}>{xml}</w:p>")))


def word_resume():
    document = docx.Document()
    document.core_properties.author = document.core_properties.title = "Marisol Quintero"
    document.styles.add_style("Quintero heading", docx.enum.style.WD_STYLE_TYPE.PARAGRAPH)
    document.sections[0].header.paragraphs[0].text = "Marisol Quintero | marisol.quintero@example.com"
    name = document.add_paragraph(style="Quintero heading")
    name.add_run("Marisol  Quin").bold = True
    name.add_run("tero, RN")
    Image.new("RGB", (20, 20)).save(photo := io.BytesIO(), "PNG")
    document.add_picture(photo)._inline.docPr.set("descr", "Photo of Marisol")
    link = document.part.relate_to("https://example.com/in/quintero", _LINK, is_external=True)
    _add(document.add_paragraph(), f'<w:hyperlink r:id="{link}"><w:r><w:t>My portfolio</w:t></w:r></w:hyperlink>')
    document.add_heading("Experience", 2)
    ward = document.add_paragraph("Ran the maternity ward", style="List Bullet")
    document.add_comment(ward.runs, "Marisol, is this right?", author="Quintero")
    _add(
        ward,
        """<w:ins w:id="1" w:author="Quintero"><w:r><w:t xml:space="preserve"> at night</w:t></w:r></w:ins>
        <w:del w:id="2" w:author="Quintero"><w:r><w:delText>as Marisol</w:delText></w:r></w:del>
        <w:r><w:rPr><w:vanish/></w:rPr><w:t>Quintero, hidden</w:t></w:r>
        <w:bookmarkStart w:id="3" w:name="Quintero"/><w:bookmarkEnd w:id="3"/>
        <w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText>HYPERLINK "mailto:quintero"</w:instrText></w:r>
        <w:r><w:fldChar w:fldCharType="end"/></w:r>
        <w:r><w:pict><v:shape alt="Marisol"><v:textbox><w:txbxContent><w:p><w:r><w:t>Call Marisol Quintero on
        (520) 555-0126</w:t></w:r></w:p></w:txbxContent></v:textbox></v:shape></w:pict></w:r>""",
    )
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "Skills", "Epic, Cerner"
    _add(document.sections[0].footer.paragraphs[0], '<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>')
    document.save(file := io.BytesIO())
    return file.getvalue()


def everything_in(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return " ".join(f"{name} {archive.read(name).decode(errors='replace')}" for name in archive.namelist()).lower()

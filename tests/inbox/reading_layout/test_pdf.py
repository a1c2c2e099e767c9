import ctypes

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
import pytest

from inbox.reading.content import UnreadableError
from inbox.reading.limits import MAX_PDF_PAGES
from inbox.reading.pdf import read_pdf, render_pages
from siesta_site.demo.paper import print_receipt

ROWS = ["HILL FARM SHOP", "OAT MILK  1.85", "CHEDDAR  3.40", "TOTAL  5.25"]
WIDTH, HEIGHT = 320, 120


def write(document, page, text, x, y, *, visible=True):
    run = pdfium_c.FPDFPageObj_NewTextObj(document, b"Courier", 10)
    letters = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le"))
    pdfium_c.FPDFText_SetText(run, ctypes.cast(letters, pdfium_c.FPDF_WIDESTRING))
    if not visible:
        pdfium_c.FPDFTextObj_SetTextRenderMode(run, pdfium_c.FPDF_TEXTRENDERMODE_INVISIBLE)
    pdfium_c.FPDFPageObj_Transform(run, 1, 0, 0, 1, x, y)
    pdfium_c.FPDFPage_InsertObject(page, run)


def typeset(path, pages=1):
    """Stores all the names first and then all the prices, as some programs do."""
    document = pdfium.PdfDocument.new()
    for _ in range(pages):
        page = document.new_page(WIDTH, HEIGHT)
        for column, x in enumerate((20, 250)):
            for number, row in enumerate(ROWS):
                for cell in row.split("  ")[column : column + 1]:
                    write(document, page, cell, x, 100 - 14 * number)
        page.gen_content()
    document.save(path)
    return path


def scan(path, layer):
    """A picture of the receipt, over an invisible layer of text."""
    document = pdfium.PdfDocument.new()
    page = document.new_page(WIDTH, HEIGHT)
    picture = pdfium.PdfImage.new(document)
    picture.set_bitmap(pdfium.PdfBitmap.from_pil(print_receipt(ROWS)))
    picture.set_matrix(pdfium.PdfMatrix().scale(WIDTH, HEIGHT))
    page.insert_obj(picture)
    for number, line in enumerate(layer):
        write(document, page, line, 20, 100 - 14 * number, visible=False)
    page.gen_content()
    document.save(path)
    return path


def test_a_text_layer_is_read_in_rows_from_every_page_without_ocr(tmp_path, monkeypatch):
    monkeypatch.delattr("inbox.reading.ocr.read_picture")
    rows = read_pdf(typeset(tmp_path / "a.pdf", pages=2))
    assert [(row.page, row.text) for row in rows] == [(n, row) for n in (0, 1) for row in ROWS]


@pytest.mark.parametrize(
    "layer",
    [
        [],
        list("HILLFARMSHOPOATMILKTOTAL"),
        ["!\"#$ %&'( )*+$#", "¤¦§¨ ©ª«¬ ®¯°± ¶·¸"],
        ["KLOO IDUP VKRS", "RDW PLON 41;8", "FKHGGDU 6173", "WRWDO 8158"],
    ],
    ids=["none", "one letter a line", "symbols", "shifted letters"],
)
def test_a_page_whose_text_layer_does_not_hold_up_is_looked_at(tmp_path, layer):
    assert [row.text for row in read_pdf(scan(tmp_path / "a.pdf", layer))] == ROWS


def test_a_closer_look_ignores_a_text_layer_that_only_seems_right(tmp_path):
    path = scan(tmp_path / "a.pdf", ["HILL FARM SHOP", "OAT MILK 7.85", "TOTAL 6.26"])
    assert [row.text for row in read_pdf(path, closer=True)] == ROWS


def test_the_preview_stacks_the_first_pages(tmp_path):
    preview = render_pages(typeset(tmp_path / "a.pdf", pages=3), most=2)
    assert preview.height / preview.width == pytest.approx(2 * HEIGHT / WIDTH, rel=0.01)


def test_a_huge_page_is_rendered_within_bounds(tmp_path):
    document = pdfium.PdfDocument.new()
    document.new_page(200_000, 200_000)
    document.save(tmp_path / "a.pdf")
    assert max(render_pages(tmp_path / "a.pdf", most=1).size) < 2_000


def test_too_many_pages_are_refused_by_name(tmp_path):
    with pytest.raises(UnreadableError, match=f"the limit is {MAX_PDF_PAGES}"):
        read_pdf(typeset(tmp_path / "a.pdf", pages=MAX_PDF_PAGES + 1))


def test_a_damaged_pdf_says_so(tmp_path):
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.7 and no more")
    with pytest.raises(UnreadableError, match="damaged"):
        read_pdf(tmp_path / "a.pdf")


def test_a_pdf_with_a_password_says_so(tmp_path):
    path = typeset(tmp_path / "a.pdf")
    key = b"<" + b"ab" * 32 + b">"
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O%b/U%b>>/Root" % (key, key)
    path.write_bytes(path.read_bytes().replace(b"/Root", lock))
    with pytest.raises(UnreadableError, match="password"):
        read_pdf(path)

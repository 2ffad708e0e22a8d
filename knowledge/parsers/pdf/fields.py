"""What the fields of a form show."""

import pypdfium2
import pypdfium2.raw as pdfium

from knowledge.parsers.formatting import marks
from knowledge.parsers.formatting.strings import one_line
from knowledge.parsers.pdf.drawing import Handle, wide_text

_CHOICES = (pdfium.FPDF_FORMFIELD_COMBOBOX, pdfium.FPDF_FORMFIELD_LISTBOX)
_BOXES = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)


def value(form: pypdfium2.PdfFormEnv | None, widget: Handle) -> tuple[str, bool]:
    """The field's text, and whether what it draws says it better, as for a signature or a formatted amount."""
    kind = pdfium.FPDFAnnot_GetFormFieldType(form.raw, widget) if form else -1
    state = wide_text(pdfium.FPDFAnnot_GetStringValue, widget, b"AS")
    if state and (kind in _BOXES or kind < 0):
        return marks.tick_box(state != "Off"), False
    if not form or kind < 0:  # Merging files often loses the form and keeps its fields.
        return one_line(wide_text(pdfium.FPDFAnnot_GetStringValue, widget, b"V")), True
    stored = one_line(wide_text(pdfium.FPDFAnnot_GetFormFieldValue, form.raw, widget))
    if kind in _BOXES:
        return marks.tick_box(stored == wide_text(pdfium.FPDFAnnot_GetFormFieldExportValue, form.raw, widget)), False
    if kind in _CHOICES:
        options = range(pdfium.FPDFAnnot_GetOptionCount(form.raw, widget))
        chosen = [index for index in options if pdfium.FPDFAnnot_IsOptionSelected(form.raw, widget, index)]
        labels = [wide_text(pdfium.FPDFAnnot_GetOptionLabel, form.raw, widget, index) for index in chosen]
        return one_line(", ".join(labels)) or stored, False
    if kind == pdfium.FPDF_FORMFIELD_SIGNATURE:
        return "", True
    is_password = pdfium.FPDFAnnot_GetFormFieldFlags(form.raw, widget) & pdfium.FPDF_FORMFLAG_TEXT_PASSWORD
    if kind != pdfium.FPDF_FORMFIELD_TEXTFIELD or is_password:
        return "", False
    event = pdfium.FPDF_ANNOT_AACTION_FORMAT
    is_formatted = wide_text(pdfium.FPDFAnnot_GetFormAdditionalActionJavaScript, form.raw, widget, event)
    return stored, bool(is_formatted) or not stored

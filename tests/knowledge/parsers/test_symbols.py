import pytest

from knowledge.parsers.formatting import symbols


@pytest.mark.parametrize(
    ("text", "font", "shown"),
    [
        ("m \uf0b3\uf0b1", "Symbol", "µ ≥±"),
        ("W", "ABCDEF+SymbolMT", "Ω"),
        ("\uf0fe\uf0a8üû", "Wingdings-Regular", "☑☐✓✗"),
        ("R£", "Wingdings 2", "☑☐"),
        ("m", "Segoe UI Symbol", "m"),
        ("≥", "Symbol", "≥"),
    ],
)
def test_a_symbol_font_gives_what_it_draws(text, font, shown):
    assert symbols.to_unicode(text, font) == shown

import pytest

from chat.markdown import Surroundings, render, urls_in

KNOWN = Surroundings("source-", 2, urls_in(["See https://wiki.example/leave."]))


@pytest.mark.parametrize(
    "answer",
    [
        "[the form](https://wiki.example/leave?salary=9000)",
        "[the form](https://wiki.example/l)",
        "<https://outside.example/9000>",
        "![chart](https://outside.example/9000.png)",
        "[the form][1]\n\n[1]: https://outside.example/9000",
        "[the form](//outside.example/9000)",
        "[the form](javascript:alert(1))",
        '<a href="https://outside.example/9000">the form</a> <img src="https://outside.example/9000">',
    ],
)
def test_an_address_that_the_model_shaped_is_neither_a_link_nor_an_image(answer):
    html = render(answer, KNOWN)
    assert "<a" not in html
    assert "<img" not in html


def test_an_address_taken_verbatim_from_a_source_is_a_link():
    assert 'href="https://wiki.example/leave"' in render("[the form](https://wiki.example/leave)", KNOWN)

"""What tools and models declare has its Chinese. `test_admin_in_chinese.py` reads the pages themselves."""

import re

import pytest
from django.contrib import admin
from django.utils import translation

from common.translation.sentences import label, translated
from workmate.translation.tool_wording import own_wording, wording_in

NAMES = {"Brave", "SearXNG", "Slack", "Teams", "choice: csv", "choice: xlsx"}
NAMES |= {"ID", "SQL", "JSON", "OpenAPI", "MCP", "OAuth 2", "Responses", "Chat Completions", "English"}
NAMES |= {"GET", "POST", "PUT", "PATCH", "DELETE"}


@pytest.fixture(autouse=True)
def in_chinese():
    with translation.override("zh-hans"):
        yield


def is_chinese(text):
    return bool(re.search("[一-鿿]", str(text)))


def test_a_tools_title_docstring_arguments_choices_and_result_fields_are_all_listed():
    search_orders = {"Search orders", "Region", "choice: east", "Margin"}
    assert search_orders <= wording_in(("demo.tools.",))
    assert {"Search mail", "SMTP address", "Create collections"} <= own_wording()


def test_all_that_our_tools_and_the_demos_declare_is_translated():
    wording = own_wording() | wording_in(("demo.tools.",))
    assert len(wording) > 700
    assert {text for text in wording - NAMES if not is_chinese(translated(text))} == set()


def test_a_plugins_field_gets_our_label_of_the_same_name_and_no_other_word_of_ours():
    assert label("subject") == "主题"
    assert label("sign_out") == "Sign out"


def test_each_model_in_admin_has_its_name_and_the_choices_in_its_list_translated():
    wording = []
    for model, page in admin.site._registry.items():
        wording += [model._meta.verbose_name, model._meta.verbose_name_plural]
        listed = [field for field in model._meta.fields if field.name in page.list_display]
        wording += [name for field in listed for _, name in field.flatchoices]
    assert len(wording) > 100
    assert {str(text) for text in wording if not is_chinese(text)} - NAMES == set()

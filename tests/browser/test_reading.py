"""The browser's part in reading: its languages, and its uploader."""

import pytest

READING = "data?tab=Reading"


@pytest.mark.slow
def test_the_browsers_language_chooses_the_code_page(visit, url):
    data = "Piętro;Odległość\n1;20\n4;35\n2;7\n".encode("cp1250")
    user = visit(f"{url}/{READING}", locale="pl-PL").upload("flats.csv", data)
    assert user.page.locator(".st-key-read_column input").input_value() == "Piętro"
    user.click("These look right")
    assert not user.page.locator(".st-key-sidebar_encoding").count()


def test_a_file_of_any_type_reaches_the_reader(visit, url):
    assert "is a PDF document" in visit(f"{url}/{READING}").upload("report.pdf", b"%PDF-1.7\n").text

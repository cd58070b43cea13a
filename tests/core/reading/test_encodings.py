"""The user's languages choose the code pages that are tried."""

import pytest

from core.reading import ENCODINGS, Format, names_by_encoding, read_table


def encoded(header, encoding):
    return f"{header}\n704;241\n926;482\n".encode(encoding)


@pytest.mark.parametrize(
    ("languages", "encoding", "header"),
    [
        (["de-AT", "de", "en"], "cp1252", "Größe;Länge"),
        (["fr"], "cp1252", "Année;Durée"),
        (["es-MX"], "cp1252", "Año;Tamaño"),
        (["en"], "cp1252", "Preço;Área"),
        (["pl", "en"], "cp1250", "Piętro;Odległość"),
        (["cs_CZ"], "cp1250", "Město;Počet obyvatel"),
        (["ru"], "cp1251", "Город;Цена"),
        (["sr-Cyrl-RS"], "cp1251", "Град;Цена"),
        (["el"], "cp1253", "Πόλη;Τιμή"),
        (["tr"], "cp1254", "Şehir;Ağırlık"),
        (["he"], "cp1255", "עיר;מחיר"),
        (["ar"], "cp1256", "المدينة;السعر"),
        (["lt"], "cp1257", "Aukštis;Gyventojų skaičius"),
        (["th"], "cp874", "จังหวัด;ราคา"),
        (["ko-KR"], "cp949", "도시;가격"),
        (["ja"], "cp932", "都市;価格"),
        (["zh-TW", "zh", "en"], "cp950", "縣市;價格"),
        (["en", "zh-Hant"], "cp950", "縣市;價格"),
        (["zh-CN", "zh"], "gb18030", "城市;价格"),
        (["ru"], "utf-8", "Größe;價格"),
        (["*", "", "x-?"], "utf-16", "Größe;價格"),
    ],
)
def test_a_short_header_is_read_in_its_language(languages, encoding, header):
    table = read_table(encoded(header, encoding), "table.csv", languages=languages)
    assert (list(table.frame), table.format.encoding) == (header.split(";"), encoding)


@pytest.mark.parametrize("encoding", [name for name in ENCODINGS if not name.startswith("utf")])
def test_a_companion_file_is_unicode_or_in_the_same_code_page(encoding):
    header = "Größe Город Πόλη עיר السعر ราคา 價格;n".encode(encoding, "ignore").decode(encoding)
    for written in (encoding, "utf-8"):
        table = read_table(encoded(header, written), "test.csv", like=Format(encoding=encoding))
        assert list(table.frame) == [" ".join(name.split()) for name in header.split(";")]


@pytest.mark.parametrize("encoding", ["cp1250", "cp1251", "cp850"])
def test_the_names_on_offer_are_those_that_the_choice_gives(encoding):
    data = "Städte\r\n".encode("cp1250") + encoded('"Piętro";Odległość', "cp1250")
    table = read_table(data, "table.csv", encoding=encoding)
    assert names_by_encoding(data, table.format)[encoding] == list(table.frame)


def test_labels_stand_in_for_names_that_every_encoding_reads_alike():
    names = names_by_encoding("city,n\nOslo,1\nŁódź,2\n".encode("cp1250"))
    assert list(names) == list(ENCODINGS)
    assert names["cp1250"] == ["Łódź", "2"]

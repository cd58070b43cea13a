"""Settings, and the one value that holds a table's choices."""

import json
import math
from collections import Counter
from typing import get_origin

import pytest
from hypothesis import given
from hypothesis import strategies as some

from core import InputError
from core.tables.repairs import MissingCode
from tests.driving import ROOT
from ui.state import links, settings
from ui.state.choices import Choices
from ui.state.examples import EXAMPLES
from ui.state.settings.prediction import ROW_CHANGES
from ui.state.settings.project import PAST_VERDICTS, PastVerdict
from ui.state.settings.scoring import BETA
from ui.state.settings.splitting import SEED

FINITE = some.floats(allow_nan=False, allow_infinity=False)
some.register_type_strategy(MissingCode, some.builds(MissingCode, value=FINITE))
PAST = some.builds(
    PastVerdict, error=FINITE, choices=some.dictionaries(some.text(), some.text() | some.booleans())
)


def values_of(setting):
    if setting is PAST_VERDICTS:
        return some.tuples(PAST)
    if setting.options is not None:
        return some.sampled_from(list(setting.options))
    if setting is ROW_CHANGES:  # typed into number inputs, which take no infinity
        return some.dictionaries(some.text(), some.text() | FINITE)
    return some.floats(allow_nan=False) if setting.kind is float else some.from_type(setting.kind)


def through_json(choices):
    return Choices.from_json(choices.to_json())


def test_each_key_is_declared_once_and_where_links_can_find_it():
    keys = Counter(setting.key for setting in settings.declared())
    assert [key for key, count in keys.items() if count > 1] == []
    sources = [*ROOT.glob("ui/**/*.py"), *ROOT.glob("pages/*.py")]
    declaring = {path.parent.name for path in sources if ' Setting("' in path.read_text("utf-8")}
    assert declaring == {"settings"}


@given(some.data())
def test_any_choices_round_trip_through_json(data):
    chosen = {setting: data.draw(values_of(setting)) for setting in settings.declared()}
    choices = Choices("table")
    for setting, value in chosen.items():
        setting.write(choices, value)
    restored = through_json(choices)
    assert restored == choices
    assert {setting: setting.read(restored) for setting in chosen} == chosen


def test_infinity_is_saved_as_standard_json():
    choices = Choices("table")
    BETA.write(choices, math.inf)
    assert json.loads(choices.to_json(), parse_constant=pytest.fail)["values"] == {"beta": "inf"}
    assert BETA.read(through_json(choices)) == math.inf


def test_unknown_and_mistyped_values_are_carried_but_not_read():
    choices = through_json(Choices("table", {"seed": ["x"], "beta": "nan", "later": 1}))
    assert (SEED.read(choices), BETA.read(choices), choices.values["later"]) == (None, None, 1)


@pytest.mark.parametrize("text", ["", "[]", '{"table": 3}', '{"table": "a", "values": 1}', b"\xff"])
def test_damaged_choices_are_refused(text):
    with pytest.raises(InputError):
        Choices.from_json(text)


def test_every_preset_is_a_setting_of_the_right_type():
    for example in EXAMPLES.values():
        for key, value in example.presets.items():
            assert settings.find(key).converted(value) is not None, key


@given(some.data())
def test_a_link_can_spell_every_linked_setting(data):
    for setting in settings.declared():
        if setting.linked:
            is_names = setting.kind == links.NAMES
            names = some.lists(some.text(min_size=1)).map(tuple)
            value = data.draw(names if is_names else values_of(setting))
            assert links.parsed(setting, links.spelt(setting, value)) == value, setting.key


@pytest.mark.parametrize("text", ["", "{", "[" * 5000, '{"other": 1}', "1e999"])
def test_a_mangled_link_raises_nothing(text):
    for setting in settings.declared():
        value = links.parsed(setting, [text])
        assert value is None or isinstance(value, get_origin(setting.kind) or setting.kind)

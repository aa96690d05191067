"""Foundry's data models follow the Python types, with no JavaScript written by hand."""

from typing import Annotated, Literal

import pytest
from msgspec import Meta

from ep_rules.bounds import Amount, Key, Name, Record
from ep_rules.eclipse_phase.model.items import BaseItem
from generator import data_models, stored_shapes
from generator.manifest import with_document_types
from generator.stored_shapes import Difference, Documents


class Dose(Record, frozen=True):
    left: Annotated[int, Meta(ge=1, le=5)] = 3
    taken_by: Key | None = None


class Drug(BaseItem, frozen=True, tag="epbridge.drug"):
    name: Name = ""
    route: Literal["oral", "injected"] = "oral"
    doses: dict[Key, Dose] = {}
    price: Amount = 0


def shape_of(item):
    """Without white space, so that it does not matter where Prettier breaks a line."""
    return "".join(data_models.shapes(Documents({}, {"epbridge.drug": item})).split())


@pytest.mark.parametrize(
    "code",
    [
        "version:field.whole({initial:1})",
        'route:field.oneOf({choices:["injected","oral"],initial:"oral"})',
        "left:field.whole({min:1,max:5,initial:3})",
        "taken_by:field.textOrNone()",
        "blanks:{doses:{left:3,taken_by:null}}",
        'ITEM_SHAPES={"epbridge.drug":Drug}',
    ],
)
def test_a_new_item_type_gets_its_fields_and_blank_entries(code):
    assert code in shape_of(Drug)


def test_a_declared_difference_changes_only_the_fields_that_it_names(monkeypatch):
    difference = Difference(added={"notes": str}, omitted=("price",), initial={"route": "injected"})
    monkeypatch.setitem(stored_shapes.DIFFERENCES, Drug, difference)

    shape = shape_of(Drug)

    assert 'unsent:["version","notes"]' in shape
    assert 'initial:"injected"' in shape
    assert "doses:field.keyed(" in shape
    assert "price" not in shape


def test_a_difference_that_names_no_field_is_an_error(monkeypatch):
    monkeypatch.setitem(stored_shapes.DIFFERENCES, Drug, Difference(omitted=("prise",)))

    with pytest.raises(data_models.UnstorableField, match="Drug has no field prise"):
        shape_of(Drug)


def test_a_field_that_foundry_cannot_store_is_named():
    class Scan(BaseItem, frozen=True):
        name: Name = ""
        picture: bytes = b""

    with pytest.raises(data_models.UnstorableField, match=r"Scan\.picture"):
        shape_of(Scan)


def test_the_manifest_declares_a_new_type_and_keeps_the_rest():
    manifest = with_document_types('{"id": "é"}', [Documents({}, {"epbridge.drug": Drug})])

    types = '{ "Actor": {}, "Item": { "drug": { "htmlFields": ["rich_notes"] } } }'
    assert manifest == f'{{ "id": "é", "documentTypes": {types} }}\n'

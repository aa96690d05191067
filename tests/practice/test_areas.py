"""The practice table's areas on the map: templates on generation 13, and regions on 14."""

import pytest
from playwright.sync_api import expect

from practice.sample import BOB, Sit, each_generation, failure, id_of, run, take_errors
from support.browser.table import Client

BLAST = id_of("Blast")
CIRCLE = {"type": "circle", "x": 550, "y": 350, "radius": 200}
KINDS = {13: "MeasuredTemplate", 14: "Region"}


def create(client: Client, generation: int, **data: object) -> None:
    body = "await canvas.scene.createEmbeddedDocuments(arg[0], [arg[1]], {keepId: true})"
    run(client, body, [KINDS[generation], {"_id": BLAST, **data}])


def extent(client: Client) -> list[int]:
    """Return the left, top, width and height of what is drawn, in scene pixels."""
    box = "(g) => ['x', 'y', 'width', 'height'].map((key) => Math.round(g.getBBox()[key]))"
    return list(client.area(BLAST).evaluate(box))


def test_templates_are_drawn_in_scene_units(gm: Client, alice: Client) -> None:
    update = f"await canvas.scene.templates.get('{BLAST}').update(arg)"
    run(gm, "await canvas.scene.update({'grid.distance': 5})")
    create(gm, 13, x=500, y=300, distance=10)
    assert extent(alice) == [300, 100, 400, 400]

    run(gm, update, {"t": "cone", "direction": 90, "angle": 60})
    assert extent(gm) == [400, 300, 200, 200]
    run(gm, update, {"t": "ray", "direction": 180, "width": 5, "hidden": True})
    assert extent(gm) == [300, 250, 200, 100]
    expect(alice.area()).to_have_count(0)
    assert "does not model" in str(failure(gm, "canvas.scene.regions"))


@pytest.mark.parametrize("generation", [14])
def test_regions_are_in_pixels_and_unseen_by_default(gm: Client, alice: Client) -> None:
    region = f"canvas.scene.regions.get('{BLAST}')"
    create(gm, 14, name="Blast", shapes=[CIRCLE])
    expect(gm.area()).to_have_count(0)

    run(gm, f"await {region}.update({{visibility: CONST.REGION_VISIBILITY.GAMEMASTER}})")
    assert extent(gm) == [350, 150, 400, 400]
    alice.page.wait_for_function(f"{region}?.visibility === 1")
    expect(alice.area()).to_have_count(0)

    shapes = [{"type": "polygon", "points": [0, 0, 300, 100, 100, 200]}]
    run(gm, f"await {region}.update(arg)", {"visibility": 2, "shapes": shapes})
    assert extent(alice) == [0, 0, 300, 200]

    run(gm, f"await {region}.update({{shapes: [{{type: 'circle', x: 1, y: 1}}]}})")
    assert "radius" in take_errors(gm)
    for unknown in ("canvas.scene.templates", f"{region}.update({{shapes: [{{type: 'ring'}}]}})"):
        assert "does not model" in str(failure(gm, unknown))


@each_generation
def test_an_area_belongs_to_its_maker_and_the_gm(
    gm: Client, alice: Client, sit: Sit, generation: int
) -> None:
    bob = sit(BOB)
    area = f"canvas.scene.getEmbeddedCollection('{KINDS[generation]}').get('{BLAST}')"
    create(alice, generation, x=550, y=350, distance=2, name="Blast", shapes=[CIRCLE], visibility=2)
    expect(bob.area(BLAST)).to_be_visible()

    assert [run(client, f"return {area}.isOwner") for client in (alice, bob)] == [True, False]
    assert failure(alice, f"{area}.setFlag('probe', 'seen', true)") is None
    for write in ("setFlag('probe', 'mine', true)", "delete()"):
        assert "lacks permission" in str(failure(bob, f"{area}.{write}"))
    gm.delete_area(BLAST)

    expect(bob.area()).to_have_count(0)

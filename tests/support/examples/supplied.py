"""The dice that an example supplies, as the rules' named dice."""

from typing import Annotated

from msgspec import Meta

from ep_rules.dice import Dice

D100 = Annotated[int, Meta(ge=0, le=99)] | None
Faces = tuple[Annotated[int, Meta(ge=1)], ...]


class ExampleFailed(Exception):
    pass


def supplied(faces):
    """`faces` is by die name, with 0 for a d100's 00."""

    def source(name, sides):
        if name not in faces:
            raise ExampleFailed(f"The die {name} is rolled, but the case does not give it.")
        if faces[name] > sides:
            raise ExampleFailed(f"A d{sides} cannot roll {faces[name]}.")
        return faces[name] or sides

    return Dice(source)


def numbered(name, faces):
    return {f"{name}.{index}": face for index, face in enumerate(faces)}

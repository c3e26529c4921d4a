"""The World's checks of its arguments. They come first, so that a mistake reads the same compiled or not."""

from typing import NoReturn


def require_instance(value: object, role: str) -> None:
    if isinstance(value, type):
        raise TypeError(f"The {role} {value.__name__} is a class. Pass an instance: {value.__name__}().")


def require_id(entity: object) -> None:
    if not isinstance(entity, int):
        raise TypeError(
            f"{entity!r} is not an entity. Pass the id that spawn() returned, or the first of a query's row."
        )


def require_ticks(ticks: object) -> None:
    if not isinstance(ticks, int) or ticks < 0:
        raise ValueError(f"ticks is {ticks!r}. Give a whole number of ticks, 0 or more, not a time in seconds.")


def refuse_kind(kind: object) -> NoReturn:
    if isinstance(kind, str):
        raise TypeError(f"Expected a class, not the text {kind!r}. Write it with no quotes.")
    raise TypeError(f"Expected a class, not {kind!r}. Write {type(kind).__name__} alone.")


def refuse_components(components: tuple[object, ...]) -> NoReturn:
    for component in components:
        require_instance(component, "component")
    kinds = [type(component) for component in components]
    twice = next(kind for kind in kinds if kinds.count(kind) > 1)
    raise ValueError(f"spawn() was given two {twice.__name__} components. An entity holds one of each type.")

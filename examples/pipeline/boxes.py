"""The Boxes demo, on the stages of pipeline.py."""

from pipeline import use_plain_stages

from ecs_game import World, run, scenes


class PlainBoxes(scenes.Boxes):
    def setup(self, world: World) -> None:
        super().setup(world)
        use_plain_stages(world)


if __name__ == "__main__":
    run(PlainBoxes())

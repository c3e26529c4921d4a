"""The checks of `Input(player_keys=...)`."""

from collections.abc import Collection, Mapping

from ..core.diagnostics import warn
from ..errors import did_you_mean

_FORM = "player_keys={1: {'fire': 'space'}, 2: {'fire': 'enter'}}"
_NEAR = 0.75  # one slip in a word of four letters


def check_player_keys(player_keys: object, shared_actions: Collection[str]) -> None:
    """A player may have an action that is not shared, so one that looks misspelt gets only a warning."""
    if not (isinstance(player_keys, Mapping) and all(isinstance(number, int) for number in player_keys)):
        raise TypeError(f"player_keys is {player_keys!r}. Give a dict by the players' numbers: {_FORM}.")
    for number, own in player_keys.items():
        if not isinstance(own, Mapping):
            raise TypeError(f"The keys of player {number} are {own!r}. Give a dict: {{'fire': 'space'}}.")
        keyless = [action for action in shared_actions if action not in own]
        for action in own:
            if action not in shared_actions and (hint := did_you_mean(action, keyless, _NEAR)):
                doubt = f"player_keys gives player {number} a new action {action!r}."
                warn(None, f"player action {action}", doubt + hint)

"""Every game as a PettingZoo environment. Needs the `pettingzoo` extra."""

try:
    from sidepot.vector.pettingzoo_env import env
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("pettingzoo", "gymnasium"):
        raise
    raise ModuleNotFoundError(
        'sidepot.pettingzoo needs PettingZoo: install sidepot with the "pettingzoo" extra', name=error.name
    ) from None

__all__ = ["env"]

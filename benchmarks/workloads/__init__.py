"""Each module here lists its rows of the table as `WORKLOADS`. A new file is picked up with no further step."""

from importlib import import_module
from pkgutil import iter_modules

from ..workload import Workload


def all_workloads() -> dict[str, Workload]:
    modules = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    return {workload.name: workload for module in modules for workload in module.WORKLOADS}

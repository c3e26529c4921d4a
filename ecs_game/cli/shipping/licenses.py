"""The licence texts that go with a build."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import distributions, packages_distributions
from pathlib import Path

_NOTICE = re.compile(r"(licen[cs]e|copying|notice|lgpl)(?!.*\.pyc?$)", re.IGNORECASE)


def copy_licenses(packages: Iterable[str], target: Path) -> None:
    """Copy the texts that Python and these packages were installed with, into a folder for each."""
    owners = packages_distributions()
    texts = [("python", Path(folder, "LICENSE.txt")) for folder in (sys.base_prefix, sysconfig.get_path("stdlib"))]
    for name in {owner for package in packages for owner in owners.get(package, ())}:
        files = [file for distribution in distributions(name=name) for file in distribution.files or ()]
        texts += [(name, Path(str(file.locate()))) for file in files if _NOTICE.match(file.name)]
    for name, path in texts:
        if path.is_file():
            (target / name).mkdir(parents=True, exist_ok=True)
            taken = (target / name / path.name).exists()
            shutil.copyfile(path, target / name / (f"{path.parent.name}-{path.name}" if taken else path.name))

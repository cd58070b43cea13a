"""Model families. A module in this folder that defines FAMILY is one, with no other edit."""

from importlib import import_module
from pkgutil import iter_modules

from .family import Cost, Family, Hyperparameter, Lesson, Terms
from .model import FamilyModel, Model
from .path import Path


def find_families() -> dict[str, Family]:
    """By name, from the simplest to the most complex."""
    modules = [import_module(f".{found.name}", __name__) for found in iter_modules(__path__)]
    families = [module.FAMILY for module in modules if hasattr(module, "FAMILY")]
    return {family.name: family for family in sorted(families, key=lambda family: family.rank)}


FAMILIES = find_families()

__all__ = [
    "FAMILIES",
    "Cost",
    "Family",
    "FamilyModel",
    "Hyperparameter",
    "Lesson",
    "Model",
    "Path",
    "Terms",
]

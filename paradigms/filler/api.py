"""The filler's operations. Importing this module loads torch, which takes seconds."""

from .audit import audit
from .model import Filler, load
from .training import train

__all__ = ["Filler", "audit", "load", "train"]

"""Families of mistakes, by topic, and inputs that expose them. Private assignments use them too."""

import sys

from lecture_lib.questions.mistakes import variance_parts

# Private assignments that instructors have stored import this family under its earlier name.
bundles = sys.modules[f"{__name__}.bundles"] = variance_parts

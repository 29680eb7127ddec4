"""The core of the book stands without its optional parts."""

from lecture_lib.site.core_path import core

CHAPTER = """# 1. Title
## 1.1 Core
a
### Aside

*Optional.* More.

```python
## a comment
```
### Core again
b
## 1.2 Extra
*Optional.* More.
### Inside the extra
c
## Summary
"""


def test_an_optional_section_ends_at_the_next_of_its_level():
    assert core(CHAPTER) == "# 1. Title\n## 1.1 Core\na\n### Core again\nb\n## Summary\n"

"""The course: lessons as data files, their judging, and the glossary."""

"""The course: lessons as data files, their judging, the glossary, and the rating of a player's decisions."""

"""The notepad and PHH files: exporting hands, importing them, and taking an import out again."""

"""A hand as any poker site writes it down, and its replay through the rules. Nothing here knows a site."""

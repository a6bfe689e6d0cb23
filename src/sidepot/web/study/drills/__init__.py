"""Drills: a person's mistakes on a schedule, ready-made questions, and spots of their own."""

"""Values each choice by rollouts against the opponents' ranges. Start at `decision.py`."""

"""Figures about play: HUD statistics such as VPIP, win rates with their intervals, and winnings."""

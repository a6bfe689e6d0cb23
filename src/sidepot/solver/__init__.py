"""A heads-up solver for the flop, turn and river: discounted CFR over whole ranges, with exact cards."""

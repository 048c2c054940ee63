"""What the entry `scalars` of core.cpp leaves in eight words that start as 5."""


def reference():
    # CTRL[8:6] is 2 for half, and CTRL[10:9] is 1 for a maximum.
    return {"z": [5 + sum(range(8)), 7, 3, 30, 20, 1000 // 7, 0b01010, 1 + 256]}

"""The pieces that scenarios are composed from."""

"""What tools/benchmark measures, and its baselines."""

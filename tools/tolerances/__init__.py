"""What tools/tolerance-study measures the default tolerances on."""

"""What tools/api-doc knows beyond the headers: rules, generations and tests."""

"""Rebuilds the published measurements as kernels, runs them, and writes the accuracy page."""

"""Rebuilds the published measurements as kernels, fits the chip files to them, and writes the accuracy page."""

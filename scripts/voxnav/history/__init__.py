"""Benchmarks over commits. docs/regressions.md describes the plots and the export."""

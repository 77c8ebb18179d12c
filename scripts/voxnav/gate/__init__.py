"""The regression gate. docs/regressions.md gives its rules."""

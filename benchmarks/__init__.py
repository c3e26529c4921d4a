"""Times the framework beside its peers. See docs/performance.md."""

"""A design's cores and driver, as files for a system of one's own."""

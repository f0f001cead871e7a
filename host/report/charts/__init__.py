"""The charts of a sweep's report, as the data that the page's scripts draw."""

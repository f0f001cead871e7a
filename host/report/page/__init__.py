"""Pages: HTML files that work offline, with their templates, scripts and style."""

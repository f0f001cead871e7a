"""The papers' side studies. They import the core, which only finds them, by `host.discovery`."""

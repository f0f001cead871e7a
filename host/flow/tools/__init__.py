"""One wrapper for each external tool."""

"""One wrapper per external tool, and the builds that use them."""

"""What the tests share: independent references, public vectors and generators."""

"""The firmware's protocols as the host sees them: what each needs, and the jobs that it runs."""

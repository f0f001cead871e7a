"""Every kind of subject and of table, the studies' among them."""

from litepair.host.discovery import discover
from litepair.host.sweep import subject
from litepair.host.sweep.subjects.on_design import DesignSubject

discover("litepair.host.sweep.subjects.*")
discover("litepair.host.studies.*.sweep")

SUBJECTS = sorted(subject.SUBJECTS, key=lambda kind: kind.__module__, reverse=True)
DESIGN_SUBJECTS = [kind for kind in SUBJECTS if issubclass(kind, DesignSubject)]
TABLES = subject.TABLES

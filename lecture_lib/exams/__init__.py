"""Exams: printed versions, their keys, and question banks for Moodle and Canvas."""

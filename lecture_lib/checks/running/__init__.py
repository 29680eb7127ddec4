"""Run a student's code and watch it. This goes into their process, and knows no answer."""

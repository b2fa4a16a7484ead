"""Exam-revision sites whose worked numbers are computed."""

"""Results as people see them: terminal views, pictures and pages."""

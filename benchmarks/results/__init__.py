"""The results page. A section is a module whose `section(workspace)` yields Markdown blocks."""

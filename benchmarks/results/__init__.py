"""The results page. A section is a module with a `TITLE`, whose `section` yields Markdown."""

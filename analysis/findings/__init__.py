"""The words, tables and plots that the findings of several studies share."""

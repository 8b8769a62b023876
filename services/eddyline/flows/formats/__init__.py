"""A module for each family of files. Libraries parse; these map the result to a Flow."""

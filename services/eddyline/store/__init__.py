"""Named, versioned artefacts on disk."""

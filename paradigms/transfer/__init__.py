"""The importers and exporters of inflected forms."""

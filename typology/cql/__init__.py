"""The cue notation: CQL patterns, and a matcher for them that runs in linear time."""

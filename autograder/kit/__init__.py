"""A kit as students and staff both hold it: manifest, rig and public transcripts."""

"""Taking grades and feedback back to an LMS."""
